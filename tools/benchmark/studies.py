"""Times 1,000 points in a daylit room to an error of 1%, with Balmer and with Radiance's rtrace.

Both run on one thread. Errors are root mean squares over every 21st point, against a longer run.
"""

import argparse
import json
import os
import resource
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import daylit_room as room
from .errors import BenchmarkError
from .markdown import figure, print_header, print_row, ratio
from .pictures import Array
from .process import output_of
from .renderers import find_balmer

STRIDE = 21
GOAL = 0.01
RADIANCE = Path(sysconfig.get_path("platlib")) / "pyradiance"

# The quickest that a search found for about 1%, with the irradiance cache off and on.
SETTINGS = (
    "-aa 0 -ab 12 -lr -14 -ad 49152 -as 0 -lw 2e-5",
    "-aa 0.15 -ar 32 -ab 7 -ad 12288 -as 0 -lw 8e-5",
)


@dataclass(frozen=True)
class Run:
    seconds: float
    lux: Array


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_balmer(folder: Path, stride: int, *options: str) -> Run:
    (folder / "room.pts").write_text(room.point_file(room.POINTS[::stride]))
    scene, output = folder / "room.toml", folder / "room.json"
    scene.write_text(room.for_balmer("room.pts"))
    start = processor_seconds()
    output_of([find_balmer().program, "measure", str(scene), "--json", str(output), *options])
    lux = np.array([point["lux"] for point in json.loads(output.read_text())["points"]])
    return Run(processor_seconds() - start, lux[:: STRIDE // stride])


def radiance(command: list[str], text: str) -> bytes:
    return subprocess.check_output(
        [RADIANCE / "bin" / command[0], *command[1:]],
        input=text.encode(),
        env=os.environ | {"RAYPATH": str(RADIANCE / "lib")},
    )


def run_rtrace(folder: Path, settings: str) -> Run:
    """Without the cache the points share nothing, so the checked ones give the time for all."""
    words = shlex.split(settings)
    stride = STRIDE if "-aa" in words and float(words[words.index("-aa") + 1]) == 0 else 1
    points = room.POINTS[::stride]
    octree = folder / "room.oct"
    start = processor_seconds()
    octree.write_bytes(radiance(["oconv", "-f", "-"], room.for_radiance()))
    rows = radiance(["rtrace", "-h", "-I", *words, str(octree)], room.point_file(points)).decode()
    lux = np.loadtxt(rows.splitlines())[:, 1] * room.RADIANCE_EFFICACY
    seconds = (processor_seconds() - start) * len(room.POINTS) / len(points)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rtrace", action="append", metavar="SETTINGS", help="try these instead; may be repeated"
    )
    settings = parser.parse_args().rtrace or list(SETTINGS)
    try:
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(folder), settings)
    except (BenchmarkError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
