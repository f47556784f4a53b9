"""How to call Balmer and its peers."""

import math
import os
import re
import shutil
import subprocess
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from .errors import BenchmarkError
from .scenes import REPOSITORY, Scene


@dataclass(frozen=True)
class Renderer(ABC):
    program: str

    name: ClassVar[str]
    threads_option: ClassVar[str | None]
    compiles_kernels: ClassVar[bool] = False

    @abstractmethod
    def command(self, scene: Scene, output: Path, spp: int, seed: int) -> list[str]: ...

    @abstractmethod
    def version(self) -> str: ...

    def can_render(self, scene: Scene) -> bool:
        return True

    def nearest_spp(self, wanted: float) -> int:
        """The nearest sample count that the renderer takes as given."""
        return max(1, round(wanted))


class Balmer(Renderer):
    name = "Balmer"
    threads_option = "--threads"

    def command(self, scene: Scene, output: Path, spp: int, seed: int) -> list[str]:
        return [*self._render(scene, output, seed), "--spp", str(spp)]

    def timed_command(self, scene: Scene, output: Path, seconds: float, seed: int) -> list[str]:
        return [*self._render(scene, output, seed), "--time", str(seconds)]

    def version(self) -> str:
        return _search(r"\d\S*", [self.program, "--version"])

    def _render(self, scene: Scene, output: Path, seed: int) -> list[str]:
        options = ["-o", str(output), "--seed", str(seed)]
        return [self.program, "render", str(scene.pbrt_file), *options]


class Pbrt(Renderer):
    name = "pbrt-v4"
    threads_option = "--nthreads"

    def command(self, scene: Scene, output: Path, spp: int, seed: int) -> list[str]:
        options = ["--spp", str(spp), "--seed", str(seed), "--outfile", str(output)]
        return [self.program, *options, str(scene.pbrt_file)]

    def version(self) -> str:
        # It has no --version, but prints a banner before it refuses an empty scene.
        return _search(r"(?<=pbrt )version .*", [self.program, os.devnull])

    def nearest_spp(self, wanted: float) -> int:
        # Its zsobol sampler rounds other counts down to a power of two.
        return 1 << round(math.log2(max(1, wanted)))


class Mitsuba(Renderer):
    name = "Mitsuba 3"
    # Its -t does not give the LLVM variant that many workers.
    threads_option = None
    compiles_kernels = True

    def command(self, scene: Scene, output: Path, spp: int, seed: int) -> list[str]:
        options = ["-m", "llvm_ad_spectral", f"-Dspp={spp}", f"-Dseed={seed}", "-o", str(output)]
        return [self.program, *options, str(scene.mitsuba_file)]

    def version(self) -> str:
        return _search(r"(?<=version )\S+", [self.program, "--help"]) + ", llvm_ad_spectral"

    def can_render(self, scene: Scene) -> bool:
        return scene.mitsuba_file.is_file()

    def nearest_spp(self, wanted: float) -> int:
        # Its multijitter sampler needs a square.
        return max(1, round(math.sqrt(wanted))) ** 2


def find_balmer() -> Balmer:
    wanted = os.environ.get("BALMER", str(REPOSITORY / "build" / "balmer"))
    program = shutil.which(wanted)
    if program is None:
        raise BenchmarkError(f"{wanted} is not a program; build it with tools/run, or set BALMER")
    return Balmer(program)


def find_peers() -> list[Renderer]:
    peers = [Pbrt("pbrt"), Mitsuba("mitsuba")]
    return [peer for peer in peers if shutil.which(peer.program)]


def _search(pattern: str, command: list[str]) -> str:
    match = re.search(pattern, subprocess.run(command, capture_output=True, text=True).stdout)
    return match.group() if match else "unknown version"
