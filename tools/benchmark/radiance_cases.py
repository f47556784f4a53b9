"""Tiny Radiance scenes, each of which shows one material, shape, lamp or sky to a few meters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    scene: str
    points: str


DOMES = """
skyfunc glow sky_glow 0 0 4 1 1 1 0
sky_glow source sky 0 0 4 0 0 1 180
skyfunc glow ground_glow 0 0 4 1 1 1 0
ground_glow source ground 0 0 4 0 0 -1 180
"""
OVERCAST = "!gensky -ang 45 0 -c -B 55.866" + DOMES
SUNNY = "!gensky 3 21 10:30 +s -a 48 -o -11 -m -15" + DOMES

_ALL_ROUND = "".join(
    f"0 0 0 {way}\n" for way in ("0 0 1", "0 0 -1", "1 0 0", "-1 0 0", "0 1 0", "0 -1 0")
)
_SKY_ONLY = "void glow white 0 0 4 1 1 1 0 white source sky 0 0 4 0 0 1 180\n"
_SHEET = "it polygon sheet 0 0 12 -500 -500 0 500 -500 0 500 500 0 -500 500 0\n"
_ABOVE, _BELOW = "0 0 1 0 0 -1\n", "0 0 -1 0 0 1\n"
_UNDER_LAMP = "0 0 -3 0 0 1\n1 0 -3 0 0 1\n0.5 1 -3 0 0 1\n-1 -0.5 -3 1 0 0\n"

_REFLECTING = (
    "plastic it 0 0 5 .6 .6 .6 0 0",
    "plastic it 0 0 5 .6 .3 .1 0 0",
    "plastic it 0 0 5 .4 .4 .4 .05 0",
    "plastic it 0 0 5 .4 .4 .4 .5 0",
    "plastic it 0 0 5 .4 .4 .4 .05 .1",
    "plastic2 it 4 1 0 0 . 0 6 .4 .4 .4 .05 .05 .1",
    "metal it 0 0 5 .7 .5 .2 .9 0",
    "metal it 0 0 5 .6 .6 .6 .8 .1",
    "metal2 it 4 1 0 0 . 0 6 .6 .6 .6 .8 .05 .1",
    "mirror it 0 0 3 .8 .7 .6",
)
_TRANSMITTING = (
    "glass it 0 0 3 .65 .65 .65",
    "glass it 0 0 4 .4 .6 .5 1.7",
    "trans it 0 0 7 .7 .7 .7 0 0 .6 .3",
    "trans it 0 0 7 .7 .6 .4 .04 .1 .5 0",
    "trans it 0 0 7 .7 .7 .7 .04 0 .5 0",
    "trans it 0 0 7 .7 .7 .7 .04 0 .5 .5",
    "trans2 it 4 1 0 0 . 0 8 .7 .7 .7 .04 .1 .1 .5 0",
)
_SKIES = (
    "gensky 6 21 12 -c",
    "gensky -ang 30 0 -u -b 20 -g .3",
    "gensky 3 21 10:30 +s",
    "gensky 12 21 14:15CET -s -a 48 -o -11 -t 4",
    "gensky 9 1 +9 +i -y 2024 -a -34",
    "gensky 7 4 16.5 +s -y 2030 -B 90 -R 300 | xform -rz 40",
    "gendaylit 6 21 9 -W 700 100",
    "gendaylit 3 21 14 -L 20000 25000",
    "gendaylit 11 5 11 -W 0 120",
)
_LAMPS = {
    "sphere": "it sphere s 0 0 4 0 0 0 .05",
    "ring": "it ring r 0 0 8 0 0 0 0 .2 -1 0 .1",
    "cylinder": "it cylinder c 0 0 7 -.2 0 0 .2 0 0 .005",
    "genbox": "!genbox it b .1 .2 .05 | xform -ry 20 -mx -a 2 -t .5 0 0",
}
_SHAPES = {
    "cone, cup": "it cone c 0 0 8 0 0 0 0 0 1 1 .2 it cup u 0 0 8 1 1 0 1 1 1 0 .5",
    "bubble, tube": "it bubble b 0 0 4 0 0 .5 .5 it tube t 0 0 7 1 -1 .5 1 1 .5 .3",
    "genbox -b, -r": "!genbox it b 1 1 1 -b .2\n!genbox it r 1 1 1 -r .3 | xform -t -1.2 0 0",
}
_IES = """IESNA:LM-63-2002
TILT=NONE
1 -1 1 5 3 1 2 {size}
1 1 20
0 22.5 45 67.5 90
0 45 90
900 800 500 100 0 900 700 300 80 0 900 500 200 50 0
"""
# Each is run through ies2rad.
LUMINAIRES = {
    name: _IES.format(size=size)
    for name, size in {"flat": ".2 .1 0", "round": "-.1 -.1 0", "box": ".2 .1 .05"}.items()
}


def cases() -> dict[str, Case]:
    found = {f"`{each}`": Case(f"void {each}\n{_SHEET}{_SKY_ONLY}", _ABOVE) for each in _REFLECTING}
    for each in _TRANSMITTING:
        found[f"`{each}`"] = Case(f"void {each}\n{_SHEET}{_SKY_ONLY}", _ABOVE + _BELOW)
    mix = "void plastic a 0 0 5 .5 .5 .5 0 0 void mixfunc it 4 a void .7 . 0 0\n"
    found["`mixfunc` with `void`"] = Case(mix + _SHEET + _SKY_ONLY, _ABOVE + _BELOW)
    block = "void dielectric it 0 0 5 .5 .5 .5 1.5 0\n!genbox it b 99 99 .5 | xform -t -50 -50 0\n"
    found["`dielectric`"] = Case(block + _SKY_ONLY, _ABOVE + _BELOW)
    for name, shape in _SHAPES.items():
        scene = f"void plastic it 0 0 5 .3 .3 .3 0 0\n{shape}\n{_SKY_ONLY}"
        found[name] = Case(scene, "0.2 0.2 -0.3 0 0 1\n-0.2 -1.1 0.3 0 1 0\n")
    for name, shape in _LAMPS.items():
        found[f"`light` {name}"] = Case(f"void light it 0 0 3 90 60 20\n{shape}\n", _UNDER_LAMP)
    spot = "void spotlight it 0 0 7 90 90 90 50 0 0 -1e-4 it ring r 0 0 8 0 0 0 0 0 -1 0 .05\n"
    found["`spotlight`"] = Case(spot, _UNDER_LAMP + "2 0 -3 0 0 1\n")
    for name in LUMINAIRES:
        found[f"ies2rad, {name}"] = Case(f"!xform -rz 30 -rx 10 {name}.rad\n", _UNDER_LAMP)
    return found | {f"`{each}`": Case(f"!{each}{DOMES}", _ALL_ROUND) for each in _SKIES}
