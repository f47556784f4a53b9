"""Measures Radiance scenes with Balmer and with rtrace, and fails if they differ by too much."""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

from . import options, radiance_cases
from .errors import BenchmarkError, exit_on_error
from .markdown import figure, print_header, print_row
from .meters import balmer_lux, rtrace_lux
from .pictures import Array
from .radiance import run_radiance
from .radiance_loading import time_loading

LIMIT = 0.02
# The patterns of each room's shell, glazing and points.
ROOMS = {
    "tutorial_room": ("materials.rad room.rad", "objects/Glazing.rad", "points.txt"),
    "honeybee_static": ("scene/*.mat scene/*.rad", "aperture/*.mat aperture/*.rad", "grid/*.pts"),
}


def report(name: str, ours: Array, theirs: Array) -> bool:
    """Differences are relative to the point's own light, or to 1% of the mean if that is more."""
    errors = (ours - theirs) / np.maximum(theirs, theirs.mean() / 100)
    worst = errors[np.abs(errors).argmax()]
    mean = ours.mean() / theirs.mean() - 1
    agrees = bool(abs(worst) <= LIMIT)
    differences = [f"{mean:+.1%}", f"{worst:+.1%}" + ("" if agrees else " WRONG")]
    print_row([name, str(len(ours)), figure(theirs.mean()), *differences])
    return agrees


def check_cases(scratch: Path) -> list[bool]:
    for name, text in radiance_cases.LUMINAIRES.items():
        (scratch / f"{name}.ies").write_text(text)
        run_radiance(["ies2rad", "-dm", "-t", "default", f"{name}.ies"], scratch)
    passed = []
    for name, case in radiance_cases.cases().items():
        files = [scratch / "case.rad"]
        files[0].write_text(case.scene)
        theirs = rtrace_lux(files, case.points, scratch, 1 << 16)
        ours = balmer_lux(files, case.points, scratch, 0.002)
        passed.append(report(name.replace("|", "\\|"), ours, theirs))
    return passed


def check_room(room: Path, scratch: Path, stride: int, rays: int) -> list[bool]:
    shell, glazing, grids = (
        [file for pattern in patterns.split() for file in sorted(room.glob(pattern))]
        for patterns in ROOMS[room.name]
    )
    if not (shell and glazing and grids):
        raise BenchmarkError(f"{room} lacks some of {' '.join(ROOMS[room.name])}")
    lines = [line for grid in grids for line in grid.read_text().splitlines()]
    points = "".join(f"{line}\n" for line in lines[::stride])
    passed = []
    for sky, text in {"overcast": radiance_cases.OVERCAST, "sunny": radiance_cases.SUNNY}.items():
        (scratch / "sky.rad").write_text(text)
        for state, windows in {"glazed": glazing, "open": []}.items():
            files = [*shell, *windows, scratch / "sky.rad"]
            theirs = rtrace_lux(files, points, scratch, rays)
            ours = balmer_lux(files, points, scratch, 0.003)
            passed.append(report(f"{room.name}, {sky}, {state}", ours, theirs))
    return passed


@exit_on_error()
def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/check-radiance", description=__doc__)
    parser.add_argument("--rooms", type=Path, help=f"check {' and '.join(ROOMS)} in this folder")
    parser.add_argument(
        "--stride", type=options.count, default=23, help="read every so many of their points"
    )
    parser.add_argument(
        "--rays", type=options.count, default=1 << 17, help="of rtrace, from each of those"
    )
    parser.add_argument("--loading", action="store_true", help="time the loading instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if arguments.loading:
            time_loading(scratch)
            return
        print_header(["scene", "points", "rtrace's mean lux", "mean", "worst point"])
        if arguments.rooms:
            passed = []
            for name in ROOMS:
                room = arguments.rooms.resolve() / name
                passed += check_room(room, scratch, arguments.stride, arguments.rays)
        else:
            passed = check_cases(scratch)
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
