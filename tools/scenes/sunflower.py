"""A sun among golden-angle spirals of seeds and bubbles, in a ring of prisms."""

import cmath
import math
from collections.abc import Iterable, Iterator

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
FIRST_SEED, LAST_SEED = 8, 170
PRISMS, PRISM_SIDE, RING_RADIUS = 21, 3, 17
BEAM_TO_BASE = math.radians(28.5)  # So it meets the first face at 58.5°.

HEADER = """\
# A sun among spirals of seeds and soap bubbles, in a ring of flint prisms. The idea comes from
# the demonstration scene of Ruud van Asseldonk's Luculentus; the layout and lighting are our own.
# Generated: edit tools/scenes/sunflower.py, then run tools/python-env python -P -m scenes

# TOML would put the list of objects inside any [section] above it, so these keys are dotted.
camera.position = [0, -38, 52]
camera.look_at = [0, -1.5, 0]
camera.fov = 36
camera.aperture = 0.3
camera.chromatic_aberration = 0.003

film.resolution = [1280, 720]
film.exposure = -10             # 1024 cd/m² gives a pixel value of 1
render.spp = 96

materials.sun = { type = "emissive", spectrum.blackbody = 4000, luminance = 16000 }
materials.floor = { type = "diffuse", reflectance.rgb = [0.002, 0.0022, 0.003] }
materials.husk = { type = "diffuse", reflectance.rgb = [0.04, 0.012, 0.004] }
materials.flint = { type = "glass", ior = "SF11" }
materials.soap.type = "bubble"
materials.soap.thickness = { noise = [150, 520], tiles = 2, warp = 1, layout = "sphere" }
"""

SKY = 'type = "gradient", zenith.rgb = [1, 1, 1], horizon.rgb = [0.2, 0.3, 0.6], luminance = 1100'
SUN = 'shape = "sphere", center = [0, 0, 5.5], radius = 3, material = "sun"'
HEAD = 'shape = "disc", center = [0, 0, 0.8], radius = 12.6, material = "husk"'
FLOOR = 'shape = "plane", material = "floor"'


def point(angle: float, distance: float, z: float) -> str:
    return f"[{distance * math.cos(angle):z.2f}, {distance * math.sin(angle):z.2f}, {z:z.2f}]"


def sphere(center: str, radius: float, material: str) -> str:
    return f'shape = "sphere", center = {center}, radius = {radius:.2g}, material = {material}'


def seeds() -> Iterator[str]:
    for i in range(FIRST_SEED, LAST_SEED + 1):
        outwards = i / LAST_SEED
        reflectance = f"{{ gaussian = [{670 - 90 * outwards:.0f}, 42], peak = 0.9 }}"
        center = point(i * GOLDEN_ANGLE, math.sqrt(i), 4.5 - 2.8 * outwards)
        yield sphere(center, 0.78, f'{{ type = "coated", reflectance = {reflectance} }}')


def bubbles() -> Iterator[str]:
    for i in range(21):
        distance = 21 + 0.6 * i
        center = point(-i * GOLDEN_ANGLE, distance, 6 + 0.4 * i)
        yield sphere(center, 1.5 + 0.08 * i, '"soap"')


def prisms() -> Iterator[str]:
    for i in range(PRISMS):
        turn = i * math.tau / PRISMS - BEAM_TO_BASE
        # The middle of the first face lies on the beam, and the axis lies behind that.
        inradius = PRISM_SIDE / math.sqrt(12)
        axis = cmath.rect(RING_RADIUS, turn + BEAM_TO_BASE) + cmath.rect(
            inradius, turn - math.pi / 6
        )
        foot, top = (point(cmath.phase(axis), abs(axis), z) for z in (-0.1, 2.5))
        placement = f"pivot = {foot}, rotate = {math.degrees(turn):.1f}"
        section = f'side = {PRISM_SIDE}, material = "flint"'
        yield f'shape = "prism", from = {foot}, to = {top}, {section}, {placement}'


def beams() -> Iterator[str]:
    for i in range(PRISMS):
        aim = f"position = [0, 0, 0.5], look_at = {point(i * math.tau / PRISMS, 28, 0)}"
        yield f'type = "spot", {aim}, angle = 2, softness = 0.5, candela = 5e10'


def array(name: str, sections: dict[str, Iterable[str]]) -> str:
    text = f"\n{name} = [\n"
    for comment, tables in sections.items():
        text += f"  # {comment}\n" + "".join(f"  {{ {keys} }},\n" for keys in tables)
    return text + "]\n"


def scene() -> str:
    lights: dict[str, Iterable[str]] = {
        "A sky for the bubbles to reflect.": [SKY],
        "A beam for each prism skims the floor from under the seeds.": beams(),
    }
    objects: dict[str, Iterable[str]] = {
        "The sun, the flower's head and the floor.": [SUN, HEAD, FLOOR],
        "Seeds, whose colour moves to shorter wavelengths along the spiral.": seeds(),
        "Bubbles, on the opposite spiral.": bubbles(),
        "Prisms, each turned alike to its beam.": prisms(),
    }
    return HEADER + array("lights", lights) + array("objects", objects)
