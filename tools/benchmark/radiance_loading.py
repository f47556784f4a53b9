"""Times the loading of ever larger Radiance scenes, by Balmer and by Radiance."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from . import radiance_cases
from .markdown import figure, print_header, print_row, ratio
from .meters import balmer_lux, rtrace_lux
from .process import children_cpu_seconds


def terrain(side: int) -> str:
    """Two triangles for each cell of a wavy grid, written as a CAD export would."""
    lines = ["void plastic soil\n0\n0\n5 .3 .3 .3 0 0", radiance_cases.OVERCAST]
    for x, y in np.ndindex(side, side):
        for corners in (((0, 0), (1, 0), (1, 1)), ((0, 0), (1, 1), (0, 1))):
            lines.append(f"\nsoil polygon face.{len(lines)}\n0\n0\n9")
            for u, v in ((x + i, y + j) for i, j in corners):
                lines.append(f"\t{u / 10:.6f} {v / 10:.6f} {(u * u + 3 * v) % 17 / 200:.6f}")
    return "\n".join(lines) + "\n"


def least_seconds(action: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = children_cpu_seconds()
        action()
        times.append(children_cpu_seconds() - start)
    return min(times)


def print_times(scratch: Path, side: int) -> None:
    """From the text to one reading, which for Radiance is oconv and then rtrace."""
    files, point = [scratch / "terrain.rad"], "0 0 1 0 0 1\n"
    files[0].write_text(terrain(side))
    ours = least_seconds(lambda: balmer_lux(files, point, scratch, 0.5))
    theirs = least_seconds(lambda: rtrace_lux(files, point, scratch, 1024))
    print_row([f"{2 * side * side:,}", figure(ours), figure(theirs), ratio(theirs, ours)])


def time_loading(scratch: Path) -> None:
    print_header(["triangles", "Balmer", "oconv and rtrace", "ratio"])
    for side in (10, 100, 500):
        print_times(scratch, side)
