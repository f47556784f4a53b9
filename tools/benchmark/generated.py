"""pbrt scenes of any size, to show how loading scales."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

_HEADER = """LookAt 0 -3 2  0 0 0  0 0 1
Camera "perspective" "float fov" 35
Film "rgb" "integer xresolution" 256 "integer yresolution" 256
WorldBegin
"""
_SUN = 'LightSource "distant" "point3 from" [1 -1 2]\n'
_FLOOR = 'Shape "disk" "float radius" 3 "float height" -0.1\n'


def terrain(folder: Path, triangles: int) -> Path:
    """Rolling hills in one binary PLY."""
    side = round((triangles / 2) ** 0.5) + 1
    x, y = np.meshgrid(*[np.linspace(-1, 1, side)] * 2)
    vertices = np.stack([x, y, np.sin(9 * x) * np.cos(7 * y) / 10], axis=-1).astype("<f4")
    a = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
    faces = np.zeros(2 * a.size, dtype=[("count", "u1"), ("corners", "<i4", 3)])
    faces["count"] = 3
    corners = [a, a + 1, a + side + 1, a, a + side + 1, a + side]
    faces["corners"] = np.stack(corners, axis=-1).reshape(-1, 3)
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {side * side}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {faces.size}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    (folder / "terrain.ply").write_bytes(header.encode() + vertices.tobytes() + faces.tobytes())
    return _write(folder, _SUN + 'Shape "plymesh" "string filename" "terrain.ply"\n')


def lights(folder: Path, count: int) -> Path:
    """Small spheres over a floor, each of its own colour."""
    colours = np.random.default_rng(1).uniform(1, 9, (count, 3))
    lamps = (
        f'{place} AreaLightSource "diffuse" "rgb L" [{r:.3f} {g:.3f} {b:.3f}] '
        f'Shape "sphere" "float radius" {0.2 / count**0.5:.3g} AttributeEnd\n'
        for place, (r, g, b) in zip(_places(count), colours, strict=True)
    )
    return _write(folder, _FLOOR + "".join(lamps))


def instances(folder: Path, count: int) -> Path:
    """Copies of one tetrahedron over a floor."""
    pebble = (
        f'ObjectBegin "pebble" Scale {f"{count**-0.5:.3g} " * 3} Shape "trianglemesh" '
        '"point3 P" [0 0 0 1 0 0 0 1 0 0 0 1] "integer indices" [0 2 1 0 1 3 1 2 3 2 0 3] '
        "ObjectEnd\n"
    )
    copies = (f'{place} ObjectInstance "pebble" AttributeEnd\n' for place in _places(count))
    return _write(folder, _SUN + _FLOOR + pebble + "".join(copies))


def _places(count: int) -> Iterator[str]:
    for x, y, z in np.random.default_rng(0).uniform([-1, -1, 0], [1, 1, 0.3], (count, 3)):
        yield f"AttributeBegin Translate {x:.5f} {y:.5f} {z:.5f}"


def _write(folder: Path, world: str) -> Path:
    path = folder / "bench.pbrt"
    path.write_text(_HEADER + world)
    return path
