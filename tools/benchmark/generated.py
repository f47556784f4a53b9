"""Meshes and pbrt scenes of any size, to show how loading scales."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_HEADER = """LookAt 0 -3 2  0 0 0  0 0 1
Camera "perspective" "float fov" 35
Film "rgb" "integer xresolution" 256 "integer yresolution" 256
WorldBegin
"""
SUN = 'LightSource "distant" "point3 from" [1 -1 2]\n'
_FLOOR = 'Shape "disk" "float radius" 3 "float height" -0.1\n'


def hills(triangles: int) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """The vertices and the faces of a square of rolling hills."""
    side = round((triangles / 2) ** 0.5) + 1
    x, y = np.meshgrid(*[np.linspace(-1, 1, side)] * 2)
    vertices = np.stack([x, y, np.sin(9 * x) * np.cos(7 * y) / 10], axis=-1)
    a = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
    corners = np.stack([a, a + 1, a + side + 1, a, a + side + 1, a + side], axis=-1)
    return vertices.reshape(-1, 3).astype(np.float32), corners.reshape(-1, 3).astype(np.int32)


def ply_header(encoding: str, vertices: int, faces: int) -> str:
    return (
        f"ply\nformat {encoding} 1.0\nelement vertex {vertices}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {faces}\nproperty list uchar int vertex_indices\nend_header\n"
    )


def binary_ply(triangles: int) -> bytes:
    vertices, corners = hills(triangles)
    faces = np.zeros(len(corners), dtype=[("count", "u1"), ("corners", "<i4", 3)])
    faces["count"] = 3
    faces["corners"] = corners
    header = ply_header("binary_little_endian", len(vertices), len(faces))
    return header.encode() + vertices.tobytes() + faces.tobytes()


def terrain(folder: Path, triangles: int) -> Path:
    """Rolling hills in one binary PLY."""
    (folder / "terrain.ply").write_bytes(binary_ply(triangles))
    return write_pbrt(folder, SUN + 'Shape "plymesh" "string filename" "terrain.ply"\n')


def lights(folder: Path, count: int) -> Path:
    """Small spheres over a floor, each of its own colour."""
    colours = np.random.default_rng(1).uniform(1, 9, (count, 3))
    lamps = (
        f'{place} AreaLightSource "diffuse" "rgb L" [{r:.3f} {g:.3f} {b:.3f}] '
        f'Shape "sphere" "float radius" {0.2 / count**0.5:.3g} AttributeEnd\n'
        for place, (r, g, b) in zip(_places(count), colours, strict=True)
    )
    return write_pbrt(folder, _FLOOR + "".join(lamps))


def instances(folder: Path, count: int) -> Path:
    """Copies of one tetrahedron over a floor."""
    pebble = (
        f'ObjectBegin "pebble" Scale {f"{count**-0.5:.3g} " * 3} Shape "trianglemesh" '
        '"point3 P" [0 0 0 1 0 0 0 1 0 0 0 1] "integer indices" [0 2 1 0 1 3 1 2 3 2 0 3] '
        "ObjectEnd\n"
    )
    copies = (f'{place} ObjectInstance "pebble" AttributeEnd\n' for place in _places(count))
    return write_pbrt(folder, SUN + _FLOOR + pebble + "".join(copies))


def _places(count: int) -> Iterator[str]:
    for x, y, z in np.random.default_rng(0).uniform([-1, -1, 0], [1, 1, 0.3], (count, 3)):
        yield f"AttributeBegin Translate {x:.5f} {y:.5f} {z:.5f}"


def write_pbrt(folder: Path, world: str) -> Path:
    path = folder / "bench.pbrt"
    path.write_text(_HEADER + world)
    return path
