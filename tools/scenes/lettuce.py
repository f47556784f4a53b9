"""A head of lettuce: a spiral of cupped leaves with wavy edges."""

import math

LEAVES, ALONG, ACROSS = 20, 6, 5
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

HEADER = """\
# A lettuce about 0.3 m across and 0.13 m high, standing on the origin.
# Generated: edit tools/scenes/lettuce.py, then run tools/python-env python -P -m scenes
"""


def point(leaf: int, along: float, across: float) -> tuple[float, float, float]:
    """`along` runs from 0 at the stem to 1, and `across` from -1 to 1."""
    age = 1 - leaf / LEAVES
    length = 0.09 + 0.07 * age
    slope = math.radians(95 - 55 * age - 25 * along)
    half_width = 0.42 * length * math.sin(math.pi * (0.04 + 0.84 * along**1.4))
    cup = across**2 * (0.45 * half_width + 0.012 * along * math.sin(14 * along + leaf))
    reach = length * along * (1 - 0.15 * across**2)
    out = reach * math.cos(slope) - cup * math.sin(slope)
    up = reach * math.sin(slope) + cup * math.cos(slope)
    cos, sin = math.cos(leaf * GOLDEN_ANGLE), math.sin(leaf * GOLDEN_ANGLE)
    side = across * half_width
    return out * cos - side * sin, out * sin + side * cos, up


def obj() -> str:
    points = [
        point(leaf, i / (ALONG - 1), 2 * j / (ACROSS - 1) - 1)
        for leaf in range(LEAVES)
        for i in range(ALONG)
        for j in range(ACROSS)
    ]
    corners = [
        1 + (leaf * ALONG + i) * ACROSS + j
        for leaf in range(LEAVES)
        for i in range(ALONG - 1)
        for j in range(ACROSS - 1)
    ]
    lines = [
        *(f"v {x:z.4f} {y:z.4f} {z:z.4f}" for x, y, z in points),
        *(f"f {k} {k + ACROSS} {k + ACROSS + 1} {k + 1}" for k in corners),
    ]
    return HEADER + "\n".join(lines) + "\n"
