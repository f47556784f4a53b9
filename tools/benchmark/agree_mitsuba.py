"""Compares Balmer's picture of each Mitsuba scene with Mitsuba's own. Exits with 1 if any differs.

Without files it compares one tiny scene for each plug-in. Needs `mitsuba` on PATH.
"""

import argparse
import sys
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np

from . import options
from .agreement import compare
from .contact_sheet import contact_sheet
from .errors import BenchmarkError
from .markdown import print_header, print_row
from .mitsuba_cases import APPROXIMATED, write_cases
from .pictures import Array, read_exr, write_png
from .process import output_of
from .renderers import find_balmer

LIMIT = 0.02
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
COLUMNS = ("scene", "mean", "red", "green", "blue", "blocks", "agrees")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/agree-mitsuba", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="SCENE.xml")
    parser.add_argument("--cases", nargs="+", metavar="NAME", help="only these tiny scenes")
    parser.add_argument("--spp", type=options.count, default=256, metavar="N", help="default: 256")
    parser.add_argument("--side", type=options.count, default=64, metavar="N", help="default: 64")
    parser.add_argument("--variant", default="llvm_ad_spectral", help="default: %(default)s")
    parser.add_argument("--ptracer", action="store_true", help="have Mitsuba trace from the lights")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the scenes and pictures")
    return parser.parse_args()


def flattened(file: Path) -> ET.Element:
    scene = ET.parse(file).getroot()
    parts = [
        list(flattened(file.parent / child.attrib["filename"]))
        if child.tag == "include"
        else [child]
        for child in scene
    ]
    scene[:] = [child for part in parts for child in part]
    return scene


def resize(film: ET.Element, scene: ET.Element, longer_side: int) -> str:
    """Shrinks the film, and gives its size as WxH."""
    defaults = {f"${each.get('name')}": each.attrib["value"] for each in scene.iter("default")}
    sides = [each for name in ("width", "height") for each in film if each.get("name") == name]
    sizes = [int(defaults.get(side.attrib["value"], side.attrib["value"])) for side in sides]
    for side, size in zip(sides, sizes, strict=True):
        side.set("value", str(round(size * longer_side / max(sizes))))
    return "x".join(side.attrib["value"] for side in sides)


def as_mitsuba_needs(file: Path, side: int, spp: int) -> tuple[str, str]:
    """The scene less what only a patched Mitsuba reads, and the size of its picture."""
    scene = flattened(file)
    scene.insert(0, ET.Element("path", value=str(file.parent.resolve())))
    for default in scene.iter("default"):
        if default.get("name") == "integrator" and default.get("value") != "volpath":
            default.set("value", "path")
    for sampler in scene.iter("sampler"):
        sampler.set("type", "multijitter")
        sampler[:] = [ET.Element("integer", name="sample_count", value=str(spp))]
    # The spectral variants clamp an index given as a colour to 1, which turns metals dark.
    for colour in list(scene.iter("rgb")):
        if colour.get("name") in ("eta", "k"):
            red, green, blue = colour.attrib["value"].replace(",", " ").split()
            colour.tag = "spectrum"
            colour.set("value", f"360:{blue}, 450:{blue}, 550:{green}, 630:{red}, 830:{red}")
    film = next(scene.iter("film"))
    film[:] = [each for each in film if not each.get("name", "").endswith("_format")]
    size = resize(film, scene, side)
    return ET.tostring(scene, encoding="unicode"), size


def block_error(picture: Array, reference: Array) -> float:
    """The mean difference in luminance over blocks of 4 by 4 pixels, as a share of the mean."""
    rows, columns = (side // 4 for side in picture.shape[:2])
    difference = ((picture - reference) @ LUMINANCE)[: 4 * rows, : 4 * columns]
    blocks = difference.reshape(rows, 4, columns, 4).mean(axis=(1, 3))
    return float(np.abs(blocks).mean() / (reference @ LUMINANCE).mean())


def judge(name: str, file: Path, arguments: argparse.Namespace, folder: Path) -> bool:
    stem = name.replace("/", "-")
    copy, ours, theirs = (folder / (stem + end) for end in ("-copy.xml", ".exr", "-mitsuba.exr"))
    text, size = as_mitsuba_needs(file, arguments.side, arguments.spp)
    if arguments.ptracer:
        text = text.replace('<integrator type="path"', '<integrator type="ptracer"')
    copy.write_text(text, encoding="utf-8")
    settings = ["--resolution", size, "--spp", str(arguments.spp), "-o", str(ours)]
    output_of([find_balmer().program, "render", str(file), *settings])
    output_of(["mitsuba", "-m", arguments.variant, "-o", str(theirs), str(copy)])

    picture, reference = read_exr(ours), read_exr(theirs)
    comparison = compare(picture, reference)
    mean = float((picture @ LUMINANCE).mean() / (reference @ LUMINANCE).mean() - 1)
    differences = [mean, *(picture.mean(axis=(0, 1)) / reference.mean(axis=(0, 1)) - 1)]
    agrees = all(abs(difference) <= LIMIT for difference in differences)
    figures = [f"{difference:+.1%}" for difference in differences]
    verdict = "yes" if agrees else "approximated" if name in APPROXIMATED else "NO"
    print_row([name, *figures, f"{block_error(picture, reference):.1%}", verdict])
    write_png(folder / f"{stem}-compared.png", contact_sheet(picture, reference, comparison))
    return verdict != "NO"


def main() -> int:
    arguments = parse_arguments()
    all_agree = True
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        scenes = {f"{file.parent.name}/{file.stem}": file for file in arguments.files}
        scenes = scenes or write_cases(folder)
        if unknown := [name for name in arguments.cases or () if name not in scenes]:
            sys.exit(f"tools/agree-mitsuba: no case '{unknown[0]}'; there are {', '.join(scenes)}")
        print_header(COLUMNS)
        for name in arguments.cases or scenes:
            try:
                all_agree &= judge(name, scenes[name], arguments, folder)
            except (BenchmarkError, OSError, ET.ParseError) as error:
                print(f"tools/agree-mitsuba: {name}: {error}", file=sys.stderr)
                all_agree = False
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
