"""Measures Radiance scenes with Balmer and with rtrace, and fails if they differ by too much."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from . import radiance_cases
from .daylit_room import RADIANCE_EFFICACY
from .errors import BenchmarkError
from .markdown import figure, print_header, print_row, ratio
from .pictures import Array
from .process import output_of
from .renderers import find_balmer
from .studies import RADIANCE, processor_seconds

LIMIT = 0.02
WEIGHTS = np.array([0.2651, 0.6701, 0.0648])
# No cache, no threshold and no cut-off but roulette.
UNBIASED = "-I -h -w -u+ -aa 0 -as 0 -ab 30 -lr -40 -st 0 -dt 0 -dc 1 -dj 0 -ds .02"
ROOMS = {
    "tutorial_room": ("materials.rad room.rad", "objects/Glazing.rad", "points.txt"),
    "honeybee_static": ("scene/*.mat scene/*.rad", "aperture/*.mat aperture/*.rad", "grid/*.pts"),
}


def run_radiance(command: Sequence[str | Path], folder: Path, text: str = "") -> bytes:
    """The scenes' own commands must find Radiance's programs."""
    paths = {
        "PATH": f"{RADIANCE / 'bin'}:{os.environ['PATH']}",
        "RAYPATH": f".:{RADIANCE / 'lib'}",
    }
    return subprocess.check_output(command, input=text.encode(), cwd=folder, env=os.environ | paths)


def rtrace_lux(files: list[Path], points: str, scratch: Path, rays: int) -> Array:
    """Sixteen runs for each point, since one hemisphere of all the rays would take much memory."""
    octree = scratch / "scene.oct"
    octree.write_bytes(run_radiance(["oconv", "-w", "-f", *files], files[0].parent))
    options = f"{UNBIASED} -ad {rays // 16} -lw {8 / rays}".split()
    rows = run_radiance(["rtrace", *options, octree], scratch, points * 16).decode()
    lux: Array = np.loadtxt(rows.splitlines()) @ WEIGHTS * RADIANCE_EFFICACY
    return np.asarray(lux.reshape(16, -1).mean(axis=0))


def balmer_lux(files: list[Path], points: str, scratch: Path, noise: float) -> Array:
    (scratch / "meters.pts").write_text(points)
    output = scratch / "meters.json"
    options = [str(scratch / "meters.pts"), "--json", str(output), "--noise", str(noise)]
    output_of([find_balmer().program, "measure", *map(str, files), *options])
    return np.array([point["lux"] for point in json.loads(output.read_text())["points"]])


def report(name: str, ours: Array, theirs: Array) -> bool:
    """Differences are relative to the point's own light, or to 1% of the mean if that is more."""
    errors = (ours - theirs) / np.maximum(theirs, theirs.mean() / 100)
    worst = errors[np.abs(errors).argmax()]
    mean = ours.mean() / theirs.mean() - 1
    print_row([name, str(len(ours)), figure(theirs.mean()), f"{mean:+.1%}", f"{worst:+.1%}"])
    return bool(abs(worst) <= LIMIT)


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
        start = processor_seconds()
        action()
        times.append(processor_seconds() - start)
    return min(times)


def time_loading(scratch: Path, side: int) -> None:
    """From the text to one reading, which for Radiance is oconv and then rtrace."""
    files, point = [scratch / "terrain.rad"], "0 0 1 0 0 1\n"
    files[0].write_text(terrain(side))
    ours = least_seconds(lambda: balmer_lux(files, point, scratch, 0.5))
    theirs = least_seconds(lambda: rtrace_lux(files, point, scratch, 1024))
    print_row([f"{2 * side * side:,}", figure(ours), figure(theirs), ratio(theirs, ours)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=Path, help=f"check {' and '.join(ROOMS)} in this folder")
    parser.add_argument("--stride", type=int, default=23, help="read every so many of their points")
    parser.add_argument("--rays", type=int, default=1 << 17, help="of rtrace, from each of those")
    parser.add_argument("--loading", action="store_true", help="time the loading instead")
    arguments = parser.parse_args()
    passed: list[bool] = []
    try:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            if arguments.loading:
                print_header(["triangles", "Balmer", "oconv and rtrace", "ratio"])
                for side in (10, 100, 500):
                    time_loading(scratch, side)
                return
            print_header(["scene", "points", "rtrace's mean lux", "mean", "worst point"])
            for name in ROOMS if arguments.rooms else ():
                room = arguments.rooms.resolve() / name
                passed += check_room(room, scratch, arguments.stride, arguments.rays)
            passed = passed or check_cases(scratch)
    except (BenchmarkError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
