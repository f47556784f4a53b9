"""Finding the benchmark scenes: folders that hold bench.pbrt and reference.exr."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .agreement import COATED, STRICT, Limits
from .errors import BenchmarkError
from .pictures import Array, read_exr

REPOSITORY = Path(__file__).resolve().parents[2]
DEFAULT_FOLDER = REPOSITORY.parent / "shared" / "bench"

GROUPS = {
    "everyday": ("cornell-box", "veach-mis", "staircase2", "classroom", "coffee"),
    "spectral": ("lamp-booth", "night-street", "gems"),
    "caustics": ("prism", "veach-bidir", "water-caustic", "volumetric-caustic"),
}


@dataclass(frozen=True)
class Scene:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def group(self) -> str:
        return next((group for group, names in GROUPS.items() if self.name in names), "other")

    @property
    def pbrt_file(self) -> Path:
        return self.folder / "bench.pbrt"

    @property
    def mitsuba_file(self) -> Path:
        return self.folder / "bench.xml"

    def limits(self) -> Limits:
        return COATED if b'"coateddiffuse"' in self.pbrt_file.read_bytes() else STRICT

    def reference(self) -> Array:
        return read_exr(self.folder / "reference.exr")


def find_scenes(folder: Path, names: Sequence[str]) -> list[Scene]:
    """Returns the named scenes, or without names all of them, group by group."""
    found = {path.parent.name: Scene(path.parent) for path in sorted(folder.glob("*/bench.pbrt"))}
    if not found:
        raise BenchmarkError(f"{folder} has no */bench.pbrt; give the scenes' folder with --scenes")
    for name in names:
        if name not in found:
            raise BenchmarkError(f"no scene '{name}' in {folder}; it has {', '.join(found)}")
    grouped = [name for group in GROUPS.values() for name in group if name in found]
    return [found[name] for name in dict.fromkeys(names or [*grouped, *found])]
