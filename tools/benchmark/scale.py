"""The table of very small and very large jobs."""

import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from . import generated
from .markdown import figure, print_header, print_row
from .process import peak_mebibytes, wall_seconds
from .renderers import Pbrt
from .scenes import Scene
from .tables import Contest

SPP = 4
SIZES = (
    ("triangles in a PLY", generated.terrain, 1_000_000),
    ("sphere lights", generated.lights, 10_000),
    ("instances", generated.instances, 100_000),
)


def scale(contest: Contest, scenes: Sequence[Scene]) -> None:
    print(f"## Small and large jobs\n\nGenerated scenes are 256x256, at {SPP} samples.\n")
    print_header(["job", "renderer", "seconds", "MiB"])
    with TemporaryDirectory() as scratch:
        output = Path(scratch) / "render.exr"
        if ours := contest.ours:
            command = [*ours.command(scenes[0], output, 1, 0), "--resolution"]
            seconds = min(wall_seconds([*command, "64x64"]) for _ in range(5))
            size = peak_mebibytes([*command, "64x64"])
            job = f"{scenes[0].name}, 1 sample at"
            print_row([f"{job} 64x64", ours.name, figure(seconds), figure(size)])
            _print_job(f"{job} 3840x2160", ours.name, [*command, "3840x2160"])

        for things, generate, fewest in SIZES:
            for count in (fewest, 10 * fewest):
                scene = Scene(generate(Path(scratch), count).parent)
                for renderer in contest.renderers:
                    if renderer is contest.ours or isinstance(renderer, Pbrt):
                        command = renderer.command(scene, output, SPP, 0)
                        _print_job(f"{count:,} {things}", renderer.name, command)


def _print_job(job: str, renderer: str, command: Sequence[str]) -> None:
    start = time.perf_counter()
    size = peak_mebibytes(command)
    print_row([job, renderer, figure(time.perf_counter() - start), figure(size)])
