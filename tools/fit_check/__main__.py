"""Runs each example in scenes/fit by the commands in its comments, and checks what it finds."""

import argparse
import contextlib
import csv
import math
import shlex
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog  # type: ignore[import-not-found, import-untyped, unused-ignore]

from benchmark.errors import exit_on_error
from benchmark.process import output_of, wall_seconds

ROOT = Path(__file__).resolve().parents[2]
TOLERANCE = 0.02
PANEL_WATTS = 30

Scene = dict[str, Any]
# The relative error of each figure.
Errors = dict[str, float]


def run_example(balmer: str, name: str) -> tuple[Scene, float]:
    """Gives the fitted scene, and the seconds that the fit took."""
    seconds = 0.0
    for line in (ROOT / f"scenes/fit/{name}.toml").read_text().splitlines():
        if not line.startswith("#   balmer "):
            continue
        words = [str(ROOT / w) if w.startswith("scenes/") else w for w in shlex.split(line[1:])[1:]]
        if words[0] == "fit":
            seconds = wall_seconds([balmer, *words])
        elif "FAIL" in output_of([balmer, *words]):
            sys.exit(f"{name}: the fitted scene misses a target")
    return tomllib.loads(Path(f"{name}.fitted.toml").read_text()), seconds


def worst(found: list[float], truth: list[float]) -> float:
    # NumPy's maximum keeps a NaN, which Python's may drop.
    return float(np.max([abs(a / b - 1) for a, b in zip(found, truth, strict=True)]))


def wall(_balmer: str, scene: Scene) -> Errors:
    return {"colour": worst(scene["materials"]["wall"]["reflectance"]["rgb"], [0.7, 0.35, 0.15])}


def lamp(_balmer: str, scene: Scene) -> Errors:
    light = scene["lights"][0]
    return {
        "position": worst(light["position"], [1.5, -1.2, 2.4]),
        "lumens": worst([light["lumens"]], [2500]),
    }


def camera(_balmer: str, scene: Scene) -> Errors:
    def focal_length(fov: float) -> float:
        return 12 / math.tan(math.radians(fov) / 2)

    return {
        "position": worst(scene["camera"]["position"], [0.8, -4.5, 2]),
        "focal length": worst([focal_length(scene["camera"]["fov"])], [focal_length(38)]),
    }


def lux_alone(balmer: str, index: int, count: int) -> NDArray[np.float64]:
    """From a study of its own, which owes nothing to the fit or to light groups."""
    others = [f"--set=luminaires.{i}.dimming=0" for i in range(count) if i != index]
    scene = str(ROOT / "scenes/fit/dimming.toml")
    output_of([balmer, "measure", scene, "--noise", "0.02", "--csv", "alone.csv", *others])
    with Path("alone.csv").open() as rows:
        return np.array([float(row["lux"]) for row in csv.DictReader(rows)])


def dimming(balmer: str, scene: Scene) -> Errors:
    levels = [luminaire["dimming"] for luminaire in scene["luminaires"]]
    lux = np.stack([lux_alone(balmer, i, len(levels)) for i in range(len(levels))], axis=1)
    mean = lux.mean(axis=0)
    best = linprog(
        np.full(len(levels), PANEL_WATTS),
        A_ub=np.vstack([-mean, 0.6 * mean - lux]),
        b_ub=np.concatenate([[-500], np.zeros(len(lux))]),
        bounds=(0, 1),
    )
    watts = PANEL_WATTS * sum(levels)
    return {f"{watts:.1f} W against SciPy's {best.fun:.1f} W": worst([watts], [best.fun])}


def led_mix(_balmer: str, _scene: Scene) -> Errors:
    """`balmer measure` has found its targets met."""
    return {}


CHECKS: dict[str, Callable[[str, Scene], Errors]] = {
    "wall": wall,
    "lamp": lamp,
    "camera": camera,
    "dimming": dimming,
    "led-mix": led_mix,
}


@exit_on_error()
def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/check-fit", description=__doc__)
    parser.add_argument("--balmer", type=Path, default=ROOT / "build/balmer")
    parser.add_argument("names", nargs="*", default=list(CHECKS), help=", ".join(CHECKS))
    options = parser.parse_args()
    for name in options.names:
        if name not in CHECKS:
            parser.error(f"no example '{name}'; there are {', '.join(CHECKS)}")
    balmer = str(options.balmer.resolve())
    failed = False
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in options.names:
            scene, seconds = run_example(balmer, name)
            errors = CHECKS[name](balmer, scene)
            figures = "; ".join(f"{what}: {error:.2%}" for what, error in errors.items())
            print(f"{name:8} {seconds:5.1f} s  {figures or 'targets met'}", flush=True)
            failed |= not all(error <= TOLERANCE for error in errors.values())
    if failed:
        sys.exit(f"an error is above {TOLERANCE:.0%}")


if __name__ == "__main__":
    main()
