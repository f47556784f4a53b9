"""Reading the illuminance at points, with Balmer and with Radiance's rtrace."""

import json
from pathlib import Path

import numpy as np

from .pictures import Array
from .process import output_of
from .radiance import RADIANCE_EFFICACY, run_radiance
from .renderers import find_balmer

# Radiance's luminance, from its red, green and blue.
WEIGHTS = np.array([0.2651, 0.6701, 0.0648])
# No cache, no threshold and no cut-off but roulette.
UNBIASED = "-I -h -w -u+ -aa 0 -as 0 -ab 30 -lr -40 -st 0 -dt 0 -dc 1 -dj 0 -ds .02"


def rtrace_lux(files: list[Path], points: str, scratch: Path, rays: int) -> Array:
    """Sixteen runs for each point, since one hemisphere of all the rays would take much memory."""
    octree = scratch / "scene.oct"
    octree.write_bytes(run_radiance(["oconv", "-w", "-f", *files], files[0].parent))
    options = f"{UNBIASED} -ad {rays // 16} -lw {8 / rays}".split()
    rows = run_radiance(["rtrace", *options, octree], scratch, points * 16).decode()
    lux: Array = np.loadtxt(rows.splitlines()) @ WEIGHTS * RADIANCE_EFFICACY
    return np.asarray(lux.reshape(16, -1).mean(axis=0))


def balmer_lux(files: list[Path], points: str, scratch: Path, noise: float) -> Array:
    meters = scratch / "meters.pts"
    meters.write_text(points)
    return measured_lux([*files, meters], scratch, "--noise", str(noise))


def measured_lux(files: list[Path], scratch: Path, *options: str) -> Array:
    """What `balmer measure` reads at each point of these files."""
    output = scratch / "meters.json"
    output_of([find_balmer().program, "measure", *map(str, files), "--json", str(output), *options])
    return np.array([point["lux"] for point in json.loads(output.read_text())["points"]])
