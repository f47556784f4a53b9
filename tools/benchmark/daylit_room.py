"""A side-lit room under the CIE overcast sky, written for Balmer and for Radiance."""

from collections.abc import Sequence

import numpy as np

from .radiance import RADIANCE_EFFICACY

Point = tuple[float, float, float]

SKY_LUX = 10000
GROUND = 0.2
_REFLECTANCES = {"floor": 0.2, "wall": 0.5, "ceiling": 0.7}

# 5 x 8 x 3 m, with a clear window of 3.5 x 1.7 m. Each is a material, a corner and two edges.
_RECTANGLES: list[tuple[str, Point, Point, Point]] = [
    ("floor", (0, 0, 0), (5, 0, 0), (0, 8, 0)),
    ("ceiling", (0, 0, 3), (5, 0, 0), (0, 8, 0)),
    ("wall", (0, 0, 0), (0, 8, 0), (0, 0, 3)),
    ("wall", (5, 0, 0), (0, 8, 0), (0, 0, 3)),
    ("wall", (0, 8, 0), (5, 0, 0), (0, 0, 3)),
    ("wall", (0, 0, 0), (5, 0, 0), (0, 0, 0.9)),
    ("wall", (0, 0, 2.6), (5, 0, 0), (0, 0, 0.4)),
    ("wall", (0, 0, 0.9), (0.75, 0, 0), (0, 0, 1.7)),
    ("wall", (4.25, 0, 0.9), (0.75, 0, 0), (0, 0, 1.7)),
    ("window", (0.75, 0, 0.9), (3.5, 0, 0), (0, 0, 1.7)),
]

POINTS: list[Point] = [(0.1 + x / 5, 0.1 + y / 5, 0.85) for y in range(40) for x in range(25)]


def point_file(points: Sequence[Point]) -> str:
    return "".join(f"{x:.2f} {y:.2f} {z:.2f} 0 0 1\n" for x, y, z in points)


def for_balmer(point_file_name: str) -> str:
    lines = ["[materials]", 'window = { type = "pane", ior = 1.52 }']
    for name, share in _REFLECTANCES.items():
        lines.append(f'{name} = {{ type = "diffuse", reflectance = {share} }}')
    for material, corner, along, across in _RECTANGLES:
        lines += ["[[objects]]", 'shape = "rectangle"', f'material = "{material}"']
        lines += [f"corner = {list(corner)}", f"edges = {[list(along), list(across)]}"]
    lines += ["[[lights]]", 'type = "sky"', 'model = "overcast"']
    lines += [f"lux = {SKY_LUX}", f"ground = {GROUND}"]
    lines += ["[[sensors]]", 'type = "points"', f'file = "{point_file_name}"']
    return "\n".join(lines) + "\n"


def for_radiance() -> str:
    lines = ["void glass window 0 0 3 1 1 1"]
    for name, share in _REFLECTANCES.items():
        lines.append(f"void plastic {name} 0 0 5 {share} {share} {share} 0 0")
    for material, *vectors in _RECTANGLES:
        corner, along, across = np.array(vectors)
        corners = np.concatenate([corner, corner + along, corner + along + across, corner + across])
        lines.append(f"{material} polygon face 0 0 12 {' '.join(map(str, corners))}")
    even = SKY_LUX / RADIANCE_EFFICACY / np.pi
    lines += [
        f"void brightfunc gradation 2 if(Dz,(1+2*Dz)*3/7,{GROUND}) . 0 0",
        f"gradation glow surround 0 0 4 {even} {even} {even} 0",
        "surround source sky 0 0 4 0 0 1 180",
        "surround source ground 0 0 4 0 0 -1 180",
    ]
    return "\n".join(lines) + "\n"
