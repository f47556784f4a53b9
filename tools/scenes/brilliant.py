"""A round brilliant of 57 facets, with the angles of Tolkowsky's "Diamond Design" (1919)."""

import math

CROWN_SLOPE = math.tan(math.radians(34.5))
PAVILION_SLOPE = math.tan(math.radians(40.75))
# Distances from the axis, for a diameter of 1.
GIRDLE, TABLE, STAR, LOWER_HALF = 0.5, 0.265, 0.37, 0.12
GIRDLE_THICKNESS = 0.02

HEADER = """\
# A round brilliant of diameter 1, with its point at the origin and its table facing +z.
# Generated: edit tools/scenes/brilliant.py, then run tools/python-env python -P -m scenes
"""

Point = tuple[float, float, float]


def around(step: int, radius: float, z: float) -> Point:
    """The main facets face the even steps of the 16 in a turn."""
    angle = step % 16 * math.tau / 16
    return radius * math.cos(angle), radius * math.sin(angle), z


def crown(step: int, radius: float) -> Point:
    """A point in the plane of the nearest main facet, which keeps the kites flat."""
    inset = GIRDLE - radius * math.cos(step % 2 * math.tau / 16)
    return around(step, radius, GIRDLE * PAVILION_SLOPE + GIRDLE_THICKNESS + inset * CROWN_SLOPE)


def pavilion(step: int, radius: float) -> Point:
    return around(step, radius, radius * math.cos(step % 2 * math.tau / 16) * PAVILION_SLOPE)


def girdle(step: int, height: float) -> Point:
    return around(step, GIRDLE, GIRDLE * PAVILION_SLOPE + height)


def facets() -> list[list[Point]]:
    faces = [[crown(step, TABLE) for step in range(0, 16, 2)]]
    for step in range(0, 16, 2):
        upper = [girdle(step + i, GIRDLE_THICKNESS) for i in range(3)]
        lower = [girdle(step + i, 0) for i in range(3)]
        star, half = crown(step + 1, STAR), pavilion(step + 1, LOWER_HALF)
        faces += [
            [crown(step, TABLE), star, crown(step + 2, TABLE)],
            [crown(step, TABLE), crown(step - 1, STAR), upper[0], star],
            [(0, 0, 0), half, lower[0], pavilion(step - 1, LOWER_HALF)],
        ]
        for i in range(2):
            faces += [
                [star, upper[i], upper[i + 1]],
                [upper[i], lower[i], lower[i + 1], upper[i + 1]],
                [half, lower[i + 1], lower[i]],
            ]
    return faces


def obj() -> str:
    faces = facets()
    points = list(dict.fromkeys(point for face in faces for point in face))
    lines = [
        *(f"v {x:z.6f} {y:z.6f} {z:z.6f}" for x, y, z in points),
        *("f " + " ".join(str(points.index(point) + 1) for point in face) for face in faces),
    ]
    return HEADER + "\n".join(lines) + "\n"
