"""An input of any size, and the commands that are timed on it."""

import math
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template

from ..process import output_of
from ..renderers import find_balmer

# So few pixels that reading, preparing and building the tree are what is timed.
GLIMPSE = "--resolution 16x16 --spp 1 -o out.exr"


@dataclass(frozen=True)
class Case:
    things: str
    fewest: int
    #: Writes the input, with that many things, into the working folder.
    write: Callable[[int], object]
    #: Each row's title, and the arguments that are timed for it. See `command`.
    jobs: Mapping[str, str]


def loading(title: str, things: str, fewest: int, write: Callable[[int], object]) -> Case:
    """Times the way to a first pixel from a file whose name starts with `scene.`."""
    return Case(things, fewest, write, {title: f"render scene.* {GLIMPSE}"})


def side(pixels: int) -> int:
    return round(math.sqrt(pixels))


def command(arguments: str, count: int) -> list[str]:
    """`$n` is the count, `$side` its root and `$square` a frame of that many pixels. `*` globs."""
    across = side(count)
    text = Template(arguments).substitute(n=count, side=across, square=f"{across}x{across}")
    words = [find_balmer().program]
    for word in shlex.split(text):
        words += sorted(map(str, Path().glob(word))) or [word]
    return words


def balmer(arguments: str, count: int = 0) -> None:
    """Runs the program without timing it, to make an input."""
    output_of(command(arguments, count))
