"""Taking measurements, each only once however many tables show it."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from .pictures import Array, read_exr
from .process import peak_mebibytes, wall_seconds
from .renderers import Renderer
from .scenes import Scene

# Far apart, because Mitsuba's nearby seeds share random numbers.
SEEDS = (1_000_003, 500_000_009)


@dataclass(frozen=True)
class RenderPair:
    """Two renders that differ only in their seed."""

    first: Array
    second: Array
    spp: int
    seconds: float

    @property
    def paths_per_second(self) -> float:
        height, width, _ = self.first.shape
        return float(width * height * self.spp / self.seconds)


def calibrate(
    seconds_for: Callable[[int], float], nearest_spp: Callable[[float], int], seconds: float
) -> int:
    """The sample count at which a whole process takes about `seconds`."""
    spp = 1
    start_up = taken = seconds_for(spp)
    # Start-up hides the rate until the samples take a fair share of the time.
    while taken < seconds and taken - start_up < seconds / 8:
        spp *= 4
        taken = seconds_for(spp)
    if spp == 1:
        return 1
    per_sample = (taken - start_up) / (spp - 1)
    return nearest_spp(1 + (seconds - start_up) / per_sample)


class Runner:
    def __init__(self, seconds: float, scratch: Path) -> None:
        self._seconds = seconds
        self._output = scratch / "render.exr"
        self._counts: dict[tuple[Renderer, Scene], int] = {}
        self._pairs: dict[tuple[Renderer, Scene], RenderPair] = {}
        self._warm: set[tuple[Scene, int]] = set()

    def spp(self, renderer: Renderer, scene: Scene) -> int:
        if (renderer, scene) not in self._counts:
            self._counts[renderer, scene] = calibrate(
                lambda spp: self.seconds(renderer, scene, spp), renderer.nearest_spp, self._seconds
            )
        return self._counts[renderer, scene]

    def pair(self, renderer: Renderer, scene: Scene) -> RenderPair:
        if (renderer, scene) not in self._pairs:
            spp = self.spp(renderer, scene)
            times, pictures = [], []
            for seed in SEEDS:
                times.append(self.seconds(renderer, scene, spp, seed))
                pictures.append(read_exr(self._output))
            self._pairs[renderer, scene] = RenderPair(pictures[0], pictures[1], spp, fmean(times))
        return self._pairs[renderer, scene]

    def seconds(
        self,
        renderer: Renderer,
        scene: Scene,
        spp: int,
        seed: int = SEEDS[0],
        options: Sequence[str] = (),
    ) -> float:
        taken = wall_seconds([*self._prepare(renderer, scene, spp, seed), *options])
        print(f"{scene.name}: {renderer.name}, {spp} spp, {taken:.2f} s", file=sys.stderr)
        return taken

    def mebibytes(self, renderer: Renderer, scene: Scene, spp: int) -> float:
        return peak_mebibytes(self._prepare(renderer, scene, spp, SEEDS[0]))

    def _prepare(self, renderer: Renderer, scene: Scene, spp: int, seed: int) -> list[str]:
        command = renderer.command(scene, self._output, spp, seed)
        # The sample count is compiled into the kernels, so each count needs its own warm-up.
        if renderer.compiles_kernels and (scene, spp) not in self._warm:
            wall_seconds(command)
            self._warm.add((scene, spp))
        # A renderer that writes nothing must not be credited with the last one's picture.
        self._output.unlink(missing_ok=True)
        return command
