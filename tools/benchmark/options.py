"""Command-line options that several tools take."""

import argparse
import math
from pathlib import Path

from .scenes import DEFAULT_FOLDER


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="SCENE", help="default: all of them")
    parser.add_argument(
        "--scenes",
        type=Path,
        default=DEFAULT_FOLDER,
        metavar="DIR",
        help="holds SCENE/bench.pbrt and SCENE/reference.exr (default: %(default)s)",
    )
    parser.epilog = "The environment variable BALMER names the program (default: build/balmer)."


def seconds(text: str) -> float:
    value = float(text)
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a positive time")
    return value


def count(text: str) -> int:
    value = int(text)
    if value < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive count")
    return value
