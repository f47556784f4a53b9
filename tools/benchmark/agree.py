"""Renders scenes and judges them against their references. Exits with 1 if any fails."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import options
from .agreement import COATED, STRICT, Limits, compare
from .contact_sheet import FULL_SCALE, contact_sheet
from .errors import BenchmarkError, exit_on_error
from .markdown import MISSING, print_header, print_row
from .pictures import Array, read_exr, write_png
from .process import output_of
from .renderers import find_balmer
from .scenes import find_scenes

COLUMNS = ("scene", "red", "green", "blue", "limit", "outlier blocks", "limit", "agrees")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/agree", description=__doc__)
    options.add_scene_options(parser)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--spp", type=options.count, default=256, metavar="N", help="default: 256")
    length.add_argument("--time", type=options.seconds, metavar="S", help="seconds for each scene")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="DIR",
        help="keep each render, and a PNG of it, its reference and their block differences "
        f"(grey is equal, white is {FULL_SCALE:.0%}% brighter)",
    )
    parser.add_argument(
        "--compare", nargs=2, type=Path, metavar=("A.exr", "B.exr"), help="judge A against B"
    )
    parser.add_argument(
        "--coated", action="store_true", help="with --compare, use the limits for coateddiffuse"
    )
    arguments = parser.parse_args()
    if arguments.compare and arguments.names:
        parser.error("--compare takes no scenes")
    if arguments.coated and not arguments.compare:
        parser.error("--coated needs --compare")
    return arguments


def judge(name: str, picture: Array, reference: Array, limits: Limits, keep: Path | None) -> bool:
    comparison = compare(picture, reference)
    agrees = comparison.within(limits)
    print_row(
        [
            name,
            *(f"{channel:+.2%}" for channel in comparison.mean_difference),
            f"{limits.mean_difference:.0%}",
            f"{comparison.outlier_share:.2%}",
            f"{limits.outlier_share:.0%}",
            "yes" if agrees else "NO",
        ]
    )
    if keep:
        write_png(keep / f"{name}-compared.png", contact_sheet(picture, reference, comparison))
    return agrees


def judge_files(arguments: argparse.Namespace) -> bool:
    picture, reference = map(read_exr, arguments.compare)
    print_header(COLUMNS)
    limits = COATED if arguments.coated else STRICT
    return judge(arguments.compare[0].stem, picture, reference, limits, arguments.keep)


def judge_scenes(arguments: argparse.Namespace, folder: Path) -> bool:
    scenes = find_scenes(arguments.scenes, arguments.names)
    balmer = find_balmer()
    print_header(COLUMNS)
    all_agree = True
    for scene in scenes:
        output = folder / f"{scene.name}.exr"
        output.unlink(missing_ok=True)
        try:
            if arguments.time:
                output_of(balmer.timed_command(scene, output, arguments.time, arguments.seed))
            else:
                output_of(balmer.command(scene, output, arguments.spp, arguments.seed))
            picture, reference = read_exr(output), scene.reference()
            all_agree &= judge(scene.name, picture, reference, scene.limits(), arguments.keep)
        except BenchmarkError as error:
            print_row([scene.name, *[MISSING] * (len(COLUMNS) - 2), "FAILED"])
            print(f"tools/agree: {error}", file=sys.stderr)
            all_agree = False
    return all_agree


@exit_on_error("tools/agree")
def main() -> int:
    arguments = parse_arguments()
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    if arguments.compare:
        return 0 if judge_files(arguments) else 1
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if judge_scenes(arguments, arguments.keep or Path(scratch)) else 1


if __name__ == "__main__":
    sys.exit(main())
