"""Each command, along each axis on which its work grows."""

from pathlib import Path

from .. import generated
from .case import Case, balmer
from .parts import (
    CAMERA,
    ROOM,
    balls,
    grid,
    lamps,
    places,
    write_ies,
    write_scene,
    write_still_life,
)

FRAME = "--resolution $square --spp 1"
FRAMES = "render scene.toml --resolution 16x16 --spp 1 --frames 1-$n -o out.####.exr"
DEVELOP = "develop in.exr -o out.png"
FARM = "farm scene.toml --print all"


def _quick_looks(arguments: str) -> dict[str, str]:
    return {
        f"`{name}`": f"render {arguments} --integrator {name} -o out.ppm"
        for name in ("whitted", "raster")
    }


def _orbit(frames: int) -> None:
    keyframes = [{"frame": frames, "position": [2, -2, 1]}]
    write_scene(camera=CAMERA | {"keyframes": keyframes}, objects=balls([{"type": "coated"}] * 9))


def _finished(frames: int) -> None:
    write_scene()
    balmer(FRAMES, frames)


def _render(pixels: int) -> None:
    write_still_life()
    balmer(f"render scene.toml {FRAME} -o in.exr --passes lights,albedo,N", pixels)


def _bands(pixels: int) -> None:
    write_still_life()
    balmer(f"render scene.toml {FRAME} -o out.exr --spectral in.exr --spectral-lights", pixels)


def _layers(groups: int) -> None:
    write_scene(lights=lamps(groups, grouped=True))
    balmer("render scene.toml --resolution 32x32 --spp 1 -o in.exr --passes lights")


def _parts(parts: int, pixels: int) -> None:
    write_still_life()
    for i in range(1, parts + 1):
        share = f"--spp {2 * parts} --part {i}/{parts} -o part{i}.exr"
        balmer(f"render scene.toml --resolution $square --passes all {share}", pixels)


def _strips(regions: int) -> None:
    write_still_life()
    for i in range(regions):
        strip = f"--region 256x8+0+{8 * i} -o part{i}.exr"
        balmer(f"render scene.toml --resolution 256x{8 * regions} --spp 1 {strip}")


def _study_parts(parts: int, points: int) -> None:
    write_scene(sensors=[grid(points)])
    for i in range(1, parts + 1):
        balmer(f"measure scene.toml --part {i}/{parts} -o part{i}.study")


def _zones(zones: int, points: int) -> None:
    write_ies("lamp.ies", 100)
    lamp = {"file": "lamp.ies", "spectrum": "F11", "lumens": 20000 / zones}
    write_scene(
        objects=[ROOM],
        lights=[],
        luminaires=[lamp | {"position": at} for at in places(zones, 2.9)],
        sensors=[grid(points, targets={"lux": {"minimum": 500}})],
    )


def _target(pixels: int, colours: int) -> None:
    materials = {f"m{i}": {"type": "diffuse", "reflectance": 0.6} for i in range(colours)}
    write_scene(materials=materials, objects=balls(materials))
    balmer("render scene.toml --resolution $square --spp 16 -o target.exr", pixels)
    scene = Path("scene.toml")
    scene.write_text(scene.read_text().replace("reflectance = 0.6", "reflectance = 0.4"))


_MERGE = {"`merge`, all passes": "merge part*.exr -o out.exr"}
_MERGE_STUDY = {"`merge`, a study": "merge part*.study --csv out.csv"}
_DIM = {
    "`fit` to targets": "fit scene.toml --vary luminaires.*.dimming --minimize power --noise 0.05"
}
_VARY = "fit scene.toml --vary materials.*.reflectance --spp 8"
_MATCH = f"{_VARY} --target target.exr"
_SLOPES = f"{_VARY} --derivative out.exr --set film.resolution=[$side,$side]"

CASES = [
    Case("pixels", 30_000, write_still_life, {"`render`": f"render scene.toml {FRAME} -o out.exr"}),
    Case(
        "samples a pixel",
        128,
        write_still_life,
        {"`render`": "render scene.toml --resolution 16x16 --spp $n -o out.exr"},
    ),
    Case("frames", 20, _orbit, {"`render --frames`": FRAMES}),
    Case("finished frames", 100, _finished, {"`render --resume`": f"{FRAMES} --resume"}),
    Case("pixels", 100_000, write_still_life, _quick_looks("scene.toml --resolution $square")),
    Case(
        "triangles",
        100_000,
        lambda n: generated.terrain(Path(), n),
        _quick_looks("bench.pbrt"),
    ),
    Case("instances", 5000, lambda n: generated.instances(Path(), n), _quick_looks("bench.pbrt")),
    Case("lamps", 1000, lambda n: generated.lights(Path(), n), _quick_looks("bench.pbrt")),
    Case(
        "pixels",
        100_000,
        _render,
        {
            "`info`, an EXR": "info in.exr",
            "`develop`": DEVELOP,
            "`develop`, to another space": "develop in.exr -o out.exr --color-space acescg",
            "`develop --white-balance`": f"{DEVELOP} --white-balance F11 --exposure 1",
            "`develop --false-color`": f"{DEVELOP} --false-color --contours",
            "`develop --light`": f"{DEVELOP} --light sky=0.5",
        },
    ),
    Case("pixels", 10_000, _render, {"`develop --denoise`": f"{DEVELOP} --denoise"}),
    Case("pixels", 20_000, _bands, {"`develop --lamp`": f"{DEVELOP} --lamp sky=A"}),
    Case(
        "light groups",
        25,
        _layers,
        {
            "`info`, an EXR": "info in.exr",
            "`develop --light`": "develop in.exr -o out.exr --light g1=2",
        },
    ),
    Case("pixels", 10_000, lambda n: _parts(2, n), _MERGE),
    Case("parts", 8, lambda n: _parts(n, 1024), _MERGE),
    Case("regions", 10, _strips, {"`merge`": "merge part*.exr -o out.exr"}),
    Case("points", 200, lambda n: _study_parts(2, n), _MERGE_STUDY),
    Case("parts", 4, lambda n: _study_parts(n, 200), _MERGE_STUDY),
    Case("frames", 2000, _orbit, {"`farm --print`": f"{FARM} -o out.####.exr --frames 1-$n"}),
    Case("parts", 1000, _orbit, {"`farm --print`": f"{FARM} -o out.exr --spp 65536 --parts $n"}),
    Case("luminaires", 4, lambda n: _zones(n, 9), _DIM),
    Case("points", 16, lambda n: _zones(4, n), _DIM),
    Case(
        "pixels",
        1000,
        lambda n: _target(n, 2),
        {
            "`fit --target`": _MATCH,
            "`fit --derivative`": _SLOPES,
        },
    ),
    Case(
        "numbers",
        3,
        lambda n: _target(1000, n),
        {"`fit --target`": _MATCH},
    ),
]
