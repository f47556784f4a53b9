"""Two paints that match in daylight and part under a three-band fluorescent lamp."""

import re
import textwrap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

CIE_TABLES = Path(__file__).resolve().parents[2] / "src/spectrum/cie_tables.hpp"
NM = np.arange(360, 831)
KNOTS_NM = np.arange(400, 701, 6)
MEAN, SWING = 0.34, 0.31
# The lamp's green band falls on a crest of this wave, and its red band near a trough.
CREST_NM, PERIOD_NM = 545, 48

HEADER = """\
# Metamers: two paints with different spectra. In daylight, on the left, they are the same colour.
# The right booth holds the same things under a three-band fluorescent lamp, and there they differ.
# Generated: edit tools/scenes/metamers.py, then run tools/python-env python -P -m scenes

[camera]
position = [0, -2.2, 0.56]
look_at = [0, 0, 0.25]
fov = 15.4

[film]
resolution = [1280, 720]
exposure = -7                   # 128 cd/m² gives a pixel value of 1
white_balance = 5000            # between the two lamps

[render]
spp = 128

[groups.booth]
objects = [
  { shape = "box", min = [-0.25, 0, -0.01], max = [0.25, 0.4, 0], material = "grey" },
  { shape = "box", min = [-0.25, 0, 0.5], max = [0.25, 0.4, 0.51], material = "grey" },
  { shape = "box", min = [-0.26, 0, -0.01], max = [-0.25, 0.4, 0.51], material = "grey" },
  { shape = "box", min = [0.25, 0, -0.01], max = [0.26, 0.4, 0.51], material = "grey" },
  { shape = "box", min = [-0.26, 0.4, -0.01], max = [0.26, 0.41, 0.51], material = "grey" },

  # A disc of paint b on a card of paint a, and a ball of each.
  { shape = "box", min = [-0.15, 0.398, 0.13], max = [0.15, 0.399, 0.43], material = "a" },
  { shape = "disc", center = [0, 0.3979, 0.28], normal = [0, -1, 0], radius = 0.1, material = "b" },
  { shape = "sphere", center = [-0.115, 0.2, 0.07], radius = 0.07, material = "a" },
  { shape = "sphere", center = [0.115, 0.2, 0.07], radius = 0.07, material = "b" },
]

[[instances]]
group = "booth"
translate = [-0.26, 0, 0]

[[instances]]
group = "booth"
translate = [0.26, 0, 0]

[[objects]]
shape = "rectangle"
corner = [-0.41, 0.03, 0.499]
edges = [[0, 0.14, 0], [0.3, 0, 0]]
material = { type = "emissive", spectrum = "D65", lumens = 500 }

[[objects]]
shape = "rectangle"
corner = [0.11, 0.03, 0.499]
edges = [[0, 0.14, 0], [0.3, 0, 0]]
material = { type = "emissive", spectrum = "F11", lumens = 500 }

[materials.grey]
type = "diffuse"
reflectance = 0.1
"""


def cie_table(name: str, from_nm: int, step_nm: int) -> Values:
    source = CIE_TABLES.read_text(encoding="utf-8")
    (numbers,) = re.findall(rf"{name}\[\] = {{(.*?)}}", source, re.DOTALL)
    values = np.array(numbers.split(","), dtype=float)
    at_each_nm: Values = np.interp(NM, from_nm + step_nm * np.arange(len(values)), values, right=0)
    return at_each_nm


def metameric_black() -> Values:
    """A wave, less the part of it that the eye can see under D65 (Wyszecki 1953)."""
    observer = np.array([cie_table(f"observer_{axis}", 360, 1) for axis in "xyz"])
    knots = np.array([np.interp(NM, KNOTS_NM, unit) for unit in np.eye(len(KNOTS_NM))])
    xyz_from_knots = observer * cie_table("d65", 300, 5) @ knots.T
    wave = np.cos(2 * np.pi * (KNOTS_NM - CREST_NM) / PERIOD_NM)
    black: Values = wave - np.linalg.pinv(xyz_from_knots) @ xyz_from_knots @ wave
    return black / float(np.abs(black).max())


def paint(name: str, reflectance: Values) -> str:
    pairs = [f"[{nm}, {value:.3f}]," for nm, value in zip(KNOTS_NM, reflectance, strict=True)]
    rows = "\n".join(" ".join(pairs[i : i + 7]) for i in range(0, len(pairs), 7))
    table = textwrap.indent(rows, "  ")
    return f'\n[materials.{name}]\ntype = "diffuse"\nreflectance.table = [\n{table}\n]\n'


def scene() -> str:
    swing = SWING * metameric_black()
    return HEADER + paint("a", MEAN + swing) + paint("b", MEAN - swing)
