"""TOML scenes with many of each thing that they can hold."""

from pathlib import Path

from .. import generated
from .case import GLIMPSE, Case, loading, side
from .importers import write_obj_objects
from .parts import (
    CAMERA,
    FLOOR,
    Table,
    balls,
    colours,
    lamps,
    places,
    radius,
    write_ies,
    write_scene,
)


def _materials(count: int) -> None:
    materials = {
        f"m{i}": {"type": "coated", "reflectance": {"rgb": rgb}}
        for i, rgb in enumerate(colours(count))
    }
    write_scene(materials=materials, objects=balls(materials))


def _textures(count: int) -> None:
    checks = ({"checker": [{"rgb": rgb}, 0.1]} for rgb in colours(count))
    write_scene(objects=balls({"type": "diffuse", "reflectance": each} for each in checks))


def _solids(count: int) -> None:
    tints = ({"absorption": {"rgb": rgb}} for rgb in colours(count))
    write_scene(objects=balls({"type": "glass", "ior": "BK7", **tint} for tint in tints))


def _bulbs(count: int) -> None:
    inside = ({"position": at} for at in places(count))
    lights = [lamp | at | {"spectrum": "A"} for lamp, at in zip(lamps(count), inside, strict=True)]
    write_scene(objects=balls([{"type": "glass"}] * count), lights=lights)


def _dyes(count: int) -> None:
    dye = {"type": "fluorescent", "excitation": {"gaussian": [420, 20]}}
    glows = ({"emission": {"gaussian": [500 + 100 * i / count, 20]}} for i in range(count))
    write_scene(objects=balls(dye | glow for glow in glows))


def _emitters(count: int) -> None:
    bells = ({"gaussian": [450 + 200 * i / count, 20]} for i in range(count))
    write_scene(objects=balls({"type": "emissive", "spectrum": s, "lumens": 9} for s in bells))


def _lasers(count: int) -> None:
    lines = ({"lines": [[400 + 300 * i / count, 1]]} for i in range(count))
    write_scene(lights=[a | {"spectrum": b} for a, b in zip(lamps(count), lines, strict=True)])


def _suns(count: int) -> None:
    sun = {"type": "distant", "lux": 1, "diameter": 0.5}
    write_scene(lights=[sun | {"direction": way} for way in places(count, -1)])


def _groups(count: int) -> None:
    ball = {"shape": "sphere", "radius": radius(count)}
    write_scene(
        groups={f"g{i}": {"objects": [ball]} for i in range(count)},
        instances=[{"group": f"g{i}", "translate": at} for i, at in enumerate(places(count))],
    )


def _keyframes(count: int) -> None:
    keys = [{"frame": i, "position": at} for i, at in enumerate(places(count, 3), start=1)]
    write_scene(camera=CAMERA | {"keyframes": keys})


def _animated(count: int) -> None:
    keys = {"keyframes": [{"frame": 0, "rotate": 0}, {"frame": 9, "rotate": 90}]}
    write_scene(objects=[each | keys for each in balls([{"type": "diffuse"}] * count)])


def _mesh(triangles: int) -> None:
    vertices, faces = generated.hills(triangles)
    mesh = {"vertices": vertices.astype(float).round(5).tolist(), "faces": faces.tolist()}
    write_scene(objects=[{"shape": "mesh", "smooth": 30, **mesh}])


def _mesh_files(count: int) -> list[Table]:
    for i in range(count):
        Path(f"{i}.ply").write_bytes(generated.binary_ply(8))
    return [
        {"file": f"{i}.ply", "scale": radius(count), "translate": at}
        for i, at in enumerate(places(count))
    ]


def _overrides(count: int) -> None:
    write_obj_objects(count, "model")
    rules = {
        "remove": [f"part{i}" for i in range(0, count, 4)],
        "materials": {f"paint{i}": {"type": "coated"} for i in range(1, count, 4)},
        "objects": {f"part{i}": {"flip": True} for i in range(2, count, 4)},
    }
    write_scene(imports=[{"file": "model.obj", "up": "z", **rules}])


def _luminaires(tables: list[Table], **sections: object) -> None:
    write_ies("lamp.ies", 400)
    write_scene(luminaires=[each | {"file": "lamp.ies"} for each in tables], **sections)


def _replaced(count: int) -> None:
    write_obj_objects(count, "model")
    _luminaires([{"replaces": "part*"}], imports=[{"file": "model.obj", "up": "z"}])


def _replaced_singly(count: int) -> None:
    write_obj_objects(count, "model")
    tables: list[Table] = [{"replaces": f"part{i}"} for i in range(count)]
    _luminaires(tables, imports=[{"file": "model.obj", "up": "z"}])


def _array(count: int) -> None:
    _luminaires([{"position": [0, 0, 2], "count": [side(count)] * 2, "spacing": [0.02, 0.02]}])


CASES = [
    Case(
        "objects",
        3000,
        lambda n: write_scene(objects=balls([{"type": "diffuse"}] * n)),
        {
            "spheres": f"render scene.toml {GLIMPSE}",
            "spheres, `info --json`": "info scene.toml --json",
        },
    ),
    loading("named materials", "materials", 1000, _materials),
    loading("checks of many colours", "textures", 1000, _textures),
    loading("tinted glass", "solids", 500, _solids),
    loading("lamps in glass", "lamps", 300, _bulbs),
    loading("dyes", "materials", 100, _dyes),
    loading("emitters of many spectra", "lamps", 300, _emitters),
    loading("point lights", "lamps", 300, lambda n: write_scene(lights=lamps(n))),
    loading("lamps of one line each", "lamps", 50, _lasers),
    loading("distant lights", "lamps", 300, _suns),
    loading("groups, each placed once", "groups", 2000, _groups),
    loading("a camera's path", "keyframes", 5000, _keyframes),
    loading("animated objects", "objects", 1000, _animated),
    loading("an inline mesh, smoothed", "triangles", 10_000, _mesh),
    loading(
        "mesh files",
        "files",
        500,
        lambda n: write_scene(objects=[FLOOR, *({"shape": "mesh"} | f for f in _mesh_files(n))]),
    ),
    loading("`[[imports]]`", "files", 500, lambda n: write_scene(imports=_mesh_files(n))),
    loading("an import's rules", "objects", 1000, _overrides),
    loading(
        "`[[luminaires]]`",
        "tables",
        300,
        lambda n: _luminaires([{"position": at} for at in places(n, 2)]),
    ),
    loading("an array of luminaires", "luminaires", 3000, _array),
    loading("luminaires from a drawing", "luminaires", 1000, _replaced),
    loading("luminaires from a drawing, named singly", "tables", 500, _replaced_singly),
]
