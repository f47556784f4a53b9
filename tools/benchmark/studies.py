"""Times 1,000 points in a daylit room to an error of 1%, with Balmer and with Radiance's rtrace.

Both run on one thread. Errors are root mean squares over every 21st point, against a longer run.
"""

import argparse
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import daylit_room as room
from .errors import exit_on_error
from .markdown import figure, print_header, print_row, ratio
from .meters import measured_lux
from .pictures import Array
from .process import children_cpu_seconds
from .radiance import RADIANCE_EFFICACY, run_radiance

STRIDE = 21
GOAL = 0.01

# The quickest that a search found for about 1%, with the irradiance cache off and on.
SETTINGS = (
    "-aa 0 -ab 12 -lr -14 -ad 49152 -as 0 -lw 2e-5",
    "-aa 0.15 -ar 32 -ab 7 -ad 12288 -as 0 -lw 8e-5",
)


@dataclass(frozen=True)
class Run:
    seconds: float
    lux: Array


def run_balmer(folder: Path, stride: int, *options: str) -> Run:
    (folder / "room.pts").write_text(room.point_file(room.POINTS[::stride]))
    scene = folder / "room.toml"
    scene.write_text(room.for_balmer("room.pts"))
    start = children_cpu_seconds()
    lux = measured_lux([scene], folder, *options)
    return Run(children_cpu_seconds() - start, lux[:: STRIDE // stride])


def run_rtrace(folder: Path, settings: str) -> Run:
    """Without the cache the points share nothing, so the checked ones give the time for all."""
    words = shlex.split(settings)
    stride = STRIDE if "-aa" in words and float(words[words.index("-aa") + 1]) == 0 else 1
    points = room.POINTS[::stride]
    octree = folder / "room.oct"
    start = children_cpu_seconds()
    octree.write_bytes(run_radiance(["oconv", "-f", "-"], folder, room.for_radiance()))
    rows = run_radiance(["rtrace", "-h", "-I", *words, octree], folder, room.point_file(points))
    lux = np.loadtxt(rows.decode().splitlines())[:, 1] * RADIANCE_EFFICACY
    seconds = (children_cpu_seconds() - start) * len(room.POINTS) / len(points)
    return Run(seconds, lux[:: STRIDE // stride])


def compare(folder: Path, settings: list[str]) -> None:
    reference = run_balmer(folder, STRIDE, "--noise", "0.002", "--seed", "1").lux
    ours = run_balmer(folder, 1, "--noise", str(GOAL), "--threads", "1")

    def print_run(name: str, run: Run) -> None:
        errors = run.lux / reference - 1
        spread = [f"{np.sqrt(np.mean(errors**2)):.2%}", f"{errors.mean():+.2%}"]
        print_row([name, *spread, figure(run.seconds), ratio(run.seconds, ours.seconds)])

    print_header(["program", "error", "mean error", "processor seconds", "against Balmer"])
    print_run(f"`balmer measure --noise {GOAL}`", ours)
    for each in settings:
        print_run(f"`rtrace {each}`", run_rtrace(folder, each))


@exit_on_error()
def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench-studies", description=__doc__)
    parser.add_argument(
        "--rtrace", action="append", metavar="SETTINGS", help="try these instead; may be repeated"
    )
    settings = parser.parse_args().rtrace or list(SETTINGS)
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), settings)


if __name__ == "__main__":
    main()
