"""Each pass, and each way to store a picture."""

from .case import Case, balmer
from .parts import balls, lamps, write_scene, write_still_life

RENDER = "render scene.toml --resolution $square --spp 2 -o out.exr"
SMALL = "render scene.toml --resolution 32x32 --spp 4 -o out.exr"
PASSES = ("Z", "P", "uv", "motion", "N", "albedo", "variance", "samples", "lobes", "lights")
CODECS = ("none", "rle", "zips", "zip", "piz", "pxr24", "b44", "b44a", "dwaa", "dwab")


def _render(pixels: int) -> None:
    write_still_life()
    balmer("render scene.toml --resolution $square --spp 1 -o in.exr", pixels)


def _catcher(_: int) -> None:
    floor, *others = balls([{"type": "coated"}] * 9)
    write_scene(objects=[floor | {"shadow_catcher": True}, *others])


_FORMATS = {
    f"`develop` to {kind.upper()}": f"develop in.exr -o out.{kind}"
    for kind in ("png", "ppm", "bmp")
} | {
    f"`develop` to half EXR, `{codec}`": f"develop in.exr -o out.exr --half --compression {codec}"
    for codec in CODECS
}

CASES = [
    Case(
        "pixels",
        10_000,
        write_still_life,
        {"no pass": RENDER}
        | {f"`{name}`": f"{RENDER} --passes {name}" for name in (*PASSES, "cryptomatte", "all")}
        | {
            "alpha": f"{RENDER} --set film.transparent=true",
            "`--observer 1964`": f"{RENDER} --observer 1964",
            "`--spectral`": f"{RENDER} --spectral bands.exr",
            "`--spectral-lights`": f"{RENDER} --spectral bands.exr --spectral-lights",
        },
    ),
    Case("pixels", 10_000, _catcher, {"a shadow catcher": RENDER}),
    Case(
        "objects",
        2000,
        lambda n: write_scene(objects=balls([{"type": "diffuse"}] * n)),
        {"`cryptomatte`": f"{SMALL} --passes cryptomatte"},
    ),
    Case(
        "light groups",
        25,
        lambda n: write_scene(lights=lamps(n, grouped=True)),
        {
            "`lights`": f"{SMALL} --passes lights",
            "`lights`, `--multi-part`": f"{SMALL} --passes lights --multi-part",
        },
    ),
    Case(
        "light groups",
        10,
        lambda n: write_scene(lights=lamps(n, grouped=True)),
        {"`--spectral-lights`": f"{SMALL} --spectral bands.exr --spectral-lights"},
    ),
    Case("pixels", 100_000, _render, _FORMATS),
]
