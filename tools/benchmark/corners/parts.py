"""What generated TOML scenes are made of."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from ..pictures import Array
from .case import side

Table = dict[str, object]

CAMERA: Table = {"position": [0, -2.4, 1.6], "look_at": [0, 0, 0.1], "fov": 45}
FLOOR: Table = {"shape": "disc", "radius": 4}
SUN: Table = {"type": "distant", "direction": [-1, 1, -2], "lux": 1000}
SKY: Table = {"type": "uniform", "lux": 500, "group": "sky"}
ROOM: Table = {"shape": "box", "min": [-3, -3, 0], "max": [3, 3, 3], "flip": True}


def write_lines(name: str, *groups: Iterable[str]) -> None:
    Path(name).write_text("".join(f"{line}\n" for group in groups for line in group))


def words(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:.7g}" for number in numbers)


def write_scene(**sections: object) -> None:
    """Writes scene.toml, which has a camera, a floor and a sun unless they are given."""
    lines = []
    for name, value in ({"camera": CAMERA, "objects": [FLOOR], "lights": [SUN]} | sections).items():
        for table in value if isinstance(value, list) else [value]:
            assert isinstance(table, dict)
            lines += [f"[[{name}]]" if isinstance(value, list) else f"[{name}]", *_pairs(table)]
    write_lines("scene.toml", lines)


def _pairs(table: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_inline(value)}" for key, value in table.items()]


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value)


def places(count: int, height: float = 0.2) -> list[list[float]]:
    """Points in rows across a square of 2 m, each shaken a little within its own cell."""
    across = side(count) + 1
    cells = np.stack(np.divmod(np.arange(count), across), axis=-1)
    shaken = (cells + np.random.default_rng(2).uniform(0.4, 0.6, (count, 2))) * 2 / across - 1
    return [[x, y, height] for x, y in shaken.round(6).tolist()]


def radius(count: int) -> float:
    """That of things at `places` which do not touch."""
    return round(0.7 / (side(count) + 1), 6)


def colours(count: int) -> list[list[float]]:
    values: list[list[float]] = (
        np.random.default_rng(3).uniform(0.1, 0.9, (count, 3)).round(4).tolist()
    )
    return values


def balls(materials: Iterable[object]) -> list[Table]:
    """A floor, and a named sphere of each material."""
    listed = list(materials)
    ball = {"shape": "sphere", "radius": radius(len(listed))}
    return [FLOOR] + [
        ball | {"name": f"ball{i}", "center": at, "material": listed[i]}
        for i, at in enumerate(places(len(listed)))
    ]


def lamps(count: int, grouped: bool = False) -> list[Table]:
    """Point lights of many colours, perhaps each in a light group of its own."""
    return [
        {"type": "point", "position": at, "lumens": 100, "spectrum": {"blackbody": 2500 + i % 4000}}
        | ({"group": f"g{i}"} if grouped else {})
        for i, at in enumerate(places(count, 2))
    ]


def grid(points: int, **keys: object) -> Table:
    area = {"corner": [-1, -1, 0.8], "edges": [[2, 0, 0], [0, 2, 0]]}
    return {"type": "grid", **area, "count": [side(points)] * 2, **keys}


def picture(pixels: int) -> Array:
    """Waves under some grain, from 0 to 1."""
    x, y = np.meshgrid(*[np.linspace(0, 20, side(pixels))] * 2)
    waves = np.stack([np.sin(x), np.cos(y), np.sin(x + y)], axis=-1)
    grain: Array = np.random.default_rng(4).uniform(0.45, 0.5, waves.shape)
    grain += 0.4 * waves
    return grain


def write_ies(name: str, entries: int) -> None:
    """A downlight whose table has about that many entries."""
    count = side(entries)
    gammas, planes = np.linspace(0, 180, count), np.linspace(0, 360, count)
    head = ["IESNA:LM-63-2002", "TILT=NONE", f"1 -1 1 {count} {count} 1 2 0.01 0.01 0", "1 1 30"]
    write_lines(name, head, map(words, [gammas, planes, *downlight(count)]))


def downlight(angles: int) -> Array:
    """Intensities by plane, from 0° to 360°, and by gamma, from 0° to 180°."""
    gamma, plane = np.meshgrid(np.linspace(0, np.pi, angles), np.linspace(0, 2 * np.pi, angles))
    candela: Array = 300 * np.cos(gamma).clip(0) * (1 + np.sin(gamma) * np.cos(plane) / 4)
    return candela.round(2)


def write_still_life(_: int = 0) -> None:
    """Matte, metal and plastic balls, one of them moving, in two light groups."""
    kinds = [{"type": "diffuse"}, {"type": "coated"}]
    objects = balls([*kinds, {"type": "conductor", "metal": "gold", "roughness": 0.3}] * 3)
    objects[1]["move"] = [0.1, 0, 0]
    write_scene(objects=objects, lights=[SUN, SKY])
