"""Files that a scene names: luminaires, spectra, points, density grids and pictures."""

import struct
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ..pictures import write_exr, write_png
from .case import GLIMPSE, Case, balmer, loading, side
from .parts import (
    FLOOR,
    balls,
    downlight,
    picture,
    places,
    words,
    write_ies,
    write_lines,
    write_scene,
)

TEXELS = 500_000


def _ies(entries: int) -> None:
    write_ies("lamp.ies", entries)
    write_scene(luminaires=[{"file": "lamp.ies", "position": [0, 0, 2]}])


def _ldt(entries: int) -> None:
    count = side(entries)
    head = ["Maker", 1, 0, count - 1, 0, count, 0, *["Lamp"] * 5, 600, 600, 10, 580, 580]
    head += [0, 0, 0, 0, 100, 100, 1, 0, 1, 1, "LED", 1000, 4000, 80, 20, *[0] * 10]
    angles = [*np.linspace(0, 360, count)[:-1], *np.linspace(0, 180, count)]
    write_lines("lamp.ldt", map(str, [*head, *angles, *downlight(count)[:-1].ravel()]))
    write_scene(luminaires=[{"file": "lamp.ldt", "position": [0, 0, 2]}])


def _samples(count: int) -> list[tuple[float, float]]:
    return [(nm, 0.5 + 0.3 * np.sin(nm / 20)) for nm in np.linspace(380, 780, count)]


def _lit_by(name: str) -> None:
    write_scene(lights=[{"type": "uniform", "lux": 100, "spectrum": {"file": name}}])


def _csv(rows: int) -> None:
    write_lines("led.csv", ["nm,power"], (f"{nm:.4f},{v:.5f}" for nm, v in _samples(rows)))
    _lit_by("led.csv")


def _tm27(rows: int) -> None:
    data = (
        f'<SpectralData wavelength="{nm:.4f}">{v:.5f}</SpectralData>' for nm, v in _samples(rows)
    )
    head, tail = "<IESTM2714><SpectralDistribution>", "</SpectralDistribution></IESTM2714>"
    write_lines("led.spdx", [head], data, [tail])
    _lit_by("led.spdx")


def _yaml(rows: int) -> None:
    data = (f"        {nm / 1000:.7f} {v:.5f} 3" for nm, v in _samples(rows))
    write_lines("metal.yml", ["DATA:", "  - type: tabulated nk", "    data: |"], data)
    write_scene(objects=balls([{"type": "conductor", "metal": {"file": "metal.yml"}}]))


def _columns(count: int) -> None:
    names = [f"paint{i}" for i in range(count)]
    rows = (words([nm, *np.linspace(0.1, v, count)]) for nm, v in _samples(81))
    write_lines("paints.txt", [" ".join(["nm", *names])], rows)
    spectra = ({"file": "paints.txt", "column": name} for name in names)
    write_scene(objects=balls({"type": "diffuse", "reflectance": each} for each in spectra))


def _points(count: int) -> None:
    write_lines("grid.pts", (f"{words(at)} 0 0 1" for at in places(count)))
    write_scene(sensors=[{"type": "points", "file": "grid.pts"}])


def _density(cells: int) -> None:
    across = round(cells ** (1 / 3))
    head = struct.pack("<4s5i6f", b"VOL\3", 1, across, across, across, 1, -1, -1, 0, 1, 1, 1)
    values = np.random.default_rng(5).random(across**3, np.float32)
    Path("smoke.vol").write_bytes(head + values.tobytes())
    smoke = {"type": "medium", "scattering": 2, "density": {"file": "smoke.vol"}}
    write_scene(objects=[{"shape": "box", "min": [-1, -1, 0], "max": [1, 1, 1], "material": smoke}])


def _texture(name: str, header: Callable[[int], bytes], texel: str) -> Callable[[int], None]:
    """Pictures that are a header and then plain texels, of that NumPy type."""

    def write(texels: int) -> None:
        values = picture(texels) * (255 if texel == "u1" else 1)
        if name.endswith(".hdr"):
            values = np.dstack([values, np.full(values.shape[:2], 128)])
        Path(name).write_bytes(header(side(texels)) + values.astype(texel).tobytes())
        _paint_floor(name)

    return write


def _paint_floor(name: str) -> None:
    write_scene(objects=[FLOOR | {"material": {"type": "diffuse", "reflectance": {"image": name}}}])


def _png(texels: int) -> None:
    write_png(Path("map.png"), picture(texels))
    _paint_floor("map.png")


_ppm = _texture("map.ppm", lambda n: b"P6 %d %d 255\n" % (n, n), "u1")
_pfm = _texture("map.pfm", lambda n: b"PF\n%d %d\n-1\n" % (n, n), "<f4")
_tga = _texture("map.tga", lambda n: struct.pack("<2xB9x2HBx", 2, n, n, 24), "u1")
_hdr = _texture(
    "map.hdr", lambda n: b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n" % (n, n), "u1"
)


def _exr(texels: int) -> None:
    write_exr(Path("map.exr"), picture(texels))
    _paint_floor("map.exr")


def _bmp(texels: int) -> None:
    _exr(texels)
    balmer("develop map.exr -o map.bmp")
    _paint_floor("map.bmp")


def _environment(texels: int) -> None:
    _hdr(texels)
    write_scene(lights=[{"type": "image", "file": "map.hdr"}])


def _pictures(count: int, named: str = "png") -> None:
    for i in range(count):
        write_png(Path(f"{i}.png"), picture(256))
    images = ({"image": f"{i}.{named}"} for i in range(count))
    write_scene(objects=balls({"type": "diffuse", "reflectance": each} for each in images))


def _both(title: str, name: str) -> dict[str, str]:
    return {title: f"render scene.toml {GLIMPSE}", f"{title}, `info`": f"info {name}"}


CASES = [
    Case("entries", 20_000, _ies, _both("IES", "lamp.ies")),
    Case("entries", 20_000, _ldt, _both("EULUMDAT", "lamp.ldt")),
    Case("rows", 10_000, _csv, _both("CSV spectrum", "led.csv")),
    Case("rows", 10_000, _tm27, _both("TM-27", "led.spdx")),
    Case("rows", 10_000, _yaml, _both("refractiveindex.info", "metal.yml")),
    loading("a column for each material", "columns", 30, _columns),
    Case("points", 50_000, _points, {"`.pts`, `info`": "info scene.toml"}),
    loading("`.vol`", "cells", 1_000_000, _density),
    loading("PNG texture", "texels", TEXELS, _png),
    loading("PPM texture", "texels", TEXELS, _ppm),
    loading("TGA texture", "texels", TEXELS, _tga),
    loading("BMP texture", "texels", TEXELS, _bmp),
    loading("PFM texture", "texels", TEXELS, _pfm),
    loading("HDR texture", "texels", TEXELS, _hdr),
    loading("EXR texture", "texels", TEXELS, _exr),
    loading("HDR environment", "texels", TEXELS, _environment),
    loading("small textures", "files", 200, _pictures),
    loading("small textures, named in the wrong case", "files", 200, lambda n: _pictures(n, "PNG")),
]
