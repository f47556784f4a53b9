"""Each material, on nine balls over a matte floor, under a sun and a sky."""

from pathlib import Path

from ..pictures import write_png
from .case import Case
from .parts import SKY, SUN, Table, balls, picture, write_scene

FILM = {"thickness": 400, "ior": 1.4}
GOLD: Table = {"type": "conductor", "metal": "gold", "roughness": 0.3}
MATTE: Table = {"type": "diffuse"}
GLASS: Table = {"type": "glass"}
LAYERS: Table = {"type": "principled", "metallic": 0.3, "sheen": 0.5, "clearcoat": 1, "film": FILM}
DYE: Table = {
    "excitation": {"gaussian": [420, 20], "peak": 0.8},
    "emission": {"gaussian": [530, 20]},
}
SMOKE = {"size": [2, 1, 2], "values": [1, 0.8, 0.3, 0], "min": [-1, -1, 0], "max": [1, 1, 0.5]}

MATERIALS: dict[str, Table] = {
    "`diffuse`": MATTE,
    "`diffuse`, a picture": MATTE | {"reflectance": {"image": "map.png"}},
    "`diffuse`, noise": MATTE | {"reflectance": {"noise": [0.2, 0.8], "warp": 1}},
    "`diffuse`, `bump`": MATTE | {"bump": {"image": "map.png", "scale": 0.002}},
    "`diffuse`, `normal_map`": MATTE | {"normal_map": {"image": "map.png"}},
    "`diffuse`, `opacity`": MATTE | {"opacity": 0.5},
    "`translucent`": {"type": "translucent"},
    "`blinn-phong`": {"type": "blinn-phong"},
    "`fluorescent`": {"type": "fluorescent"} | DYE,
    "`emissive`": {"type": "emissive", "luminance": 100},
    "`mirror`": {"type": "mirror"},
    "`conductor`": GOLD,
    "`conductor`, `film`": GOLD | {"film": FILM},
    "`conductor`, `coat`": GOLD | {"coat": {"ior": 1.5}},
    "`coated`": {"type": "coated", "roughness": 0.2},
    "`mix`": {"type": "mix", "materials": [MATTE, GOLD]},
    "`principled`": {"type": "principled"},
    "`principled`, every layer": LAYERS,
    "`principled`, glass": {"type": "principled", "transmission": 1, "roughness": 0.2},
    "`pane`": {"type": "pane"},
    "`bubble`": {"type": "bubble", "thickness": 400},
    "`glass`": GLASS,
    "`glass`, dispersive": GLASS | {"ior": "SF11"},
    "`glass`, rough": GLASS | {"roughness": 0.3},
    "`glass`, cloudy": GLASS | {"scattering": 10},
    "`medium`": {"type": "medium", "scattering": 10},
    "`medium`, a grid": {"type": "medium", "scattering": 10, "density": SMOKE},
}


def _case(title: str, material: Table) -> Case:
    def write(_: int) -> None:
        write_png(Path("map.png"), picture(4096))
        write_scene(objects=balls([material] * 9), lights=[SUN, SKY])

    return Case(
        "samples", 10, write, {title: "render scene.toml --resolution 64x64 --spp $n -o out.exr"}
    )


CASES = [_case(title, material) for title, material in MATERIALS.items()]
