"""A field of small random spheres round three large ones."""

import math
from random import Random
from typing import NamedTuple

SEED = 1
COUNT = 480
FIELD_RADIUS = 10
GAP = 0.15

PAINTS = ["red", "orange", "yellow", "cyan", "blue", "bluish-green", "moderate-red", "white"]
METALS = ["gold", "copper", "silver"]

HEADER = """\
# Matte, metal and glass spheres, with depth of field and motion blur.
# Generated: edit tools/scenes/spheres.py, then run tools/python-env python -P -m scenes

# TOML would put the list of objects inside any [section] above it, so these keys are dotted.
camera.position = [0, -13, 2.6]
camera.look_at = [0, 0, 0.5]
camera.fov = 22
camera.aperture = 0.12          # the lens's diameter
camera.focus_distance = 12

film.resolution = [1280, 720]
film.exposure = -12             # 4096 cd/m² gives a pixel value of 1
render.spp = 128

lights = [
  { type = "gradient", zenith.rgb = [0.25, 0.4, 0.9], horizon.rgb = [0.65, 0.8, 1], lux = 5500 },
  # A low sun behind haze, so wide that its shadows are soft.
  { type = "distant", direction = [3, -0.6, -1.7], diameter = 45, spectrum = "D45", lux = 24000 },
]

materials.ground = { type = "diffuse", reflectance.rgb = [0.22, 0.24, 0.24] }
materials.glass = { type = "glass", ior = 1.5 }   # "SF11" disperses, and needs more samples
materials.polished = { type = "conductor", metal = "gold", roughness = 0.1 }
materials.lacquer = { type = "coated", reflectance = "colorchecker-red" }
"""


class Sphere(NamedTuple):
    x: float
    y: float
    radius: float
    material: str

    def is_clear_of(self, other: "Sphere") -> bool:
        return math.hypot(self.x - other.x, self.y - other.y) > self.radius + other.radius + GAP


LARGE = [Sphere(-2.3, 1.4, 1, "lacquer"), Sphere(0, 0, 1, "glass"), Sphere(2.2, -1, 1, "polished")]


def small_sphere(random: Random) -> Sphere:
    distance = FIELD_RADIUS * math.sqrt(random.random())
    angle = random.uniform(0, math.tau)
    (kind,) = random.choices([PAINTS, METALS, ["glass"]], weights=[65, 23, 12])
    radius = round(random.uniform(0.12, 0.24), 2)
    return Sphere(
        distance * math.cos(angle), distance * math.sin(angle), radius, random.choice(kind)
    )


def field(random: Random) -> list[Sphere]:
    spheres = list(LARGE)
    while len(spheres) < len(LARGE) + COUNT:
        candidate = small_sphere(random)
        if all(candidate.is_clear_of(other) for other in spheres):
            spheres.append(candidate)
    return spheres


def object_line(sphere: Sphere, random: Random) -> str:
    x, y, radius, material = sphere
    keys = f'center = [{x:.2f}, {y:.2f}, {radius}], radius = {radius}, material = "{material}"'
    if material in PAINTS:
        keys += f", move = [0, 0, {random.uniform(0.02, 0.2):.2f}]"
    return f'  {{ shape = "sphere", {keys} }},'


def scene() -> str:
    random = Random(SEED)
    lines = [
        *(
            f'materials.{metal} = {{ type = "conductor", metal = "{metal}", roughness = 0.3 }}'
            for metal in METALS
        ),
        *(
            f'materials.{paint} = {{ type = "diffuse", reflectance = "colorchecker-{paint}" }}'
            for paint in PAINTS
        ),
        "",
        "# The matte spheres rise by `move` while the shutter is open.",
        "objects = [",
        '  { shape = "disc", radius = 13, material = "ground" },',
        *(object_line(sphere, random) for sphere in field(random)),
        "]",
    ]
    return HEADER + "\n".join(lines) + "\n"
