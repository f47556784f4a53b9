"""Renders every course scene, and compares those that have a reference picture with it."""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .errors import BenchmarkError, exit_on_error
from .pictures import Array
from .process import output_of, wall_seconds

LEVELS_APART = 2


@dataclass(frozen=True)
class Pair:
    scene: str
    reference: str
    # Edits that turn the scene into the one that the reference shows.
    edits: tuple[tuple[str, str], ...] = ()
    # How many pixels off a match may lie, for a reference that was smoothed or stretched.
    reach: int = 0
    least_share: float = 0.999


FRONT_VIEW = (
    ("\ndirectional_light:", "\n# "),
    ("#camera_", "camera_"),
    ("#directional_light:", "directional_light:"),
)
AS_TEST_REASONABLE = (("4 5 2", "4 5 3"), ("spot_light: 0 0 50", "spot_light: 0 0 200"))

PAIRS = (
    Pair("ambient_sphere", "ambient_sphere"),
    Pair("spot_sphere", "spot_sphere"),
    Pair("spheres1", "spheres1"),
    Pair("triangle", "raytraced"),
    Pair("outdoor", "outdoor"),
    Pair("test_reasonable", "foo"),
    Pair("test", "foo", AS_TEST_REASONABLE),
    Pair("spheres2", "spheres2", reach=2, least_share=0.99),
    Pair("dragon", "dragon_side", reach=2, least_share=0.99),
    Pair("dragon", "dragon_front", FRONT_VIEW, reach=2, least_share=0.99),
)


def read_levels(picture: Path, scratch: Path) -> Array:
    plain = scratch / "plain.ppm"
    output_of(["oiiotool", str(picture), "-o", str(plain)])
    data = plain.read_bytes()
    channels = 1 if data.startswith(b"P5") else 3
    levels = np.frombuffer(data[-640 * 480 * channels :], np.uint8).reshape(480, 640, channels)
    return np.broadcast_to(levels, (480, 640, 3)).astype(np.float64)


def share_matched(ours: Array, reference: Array, reach: int) -> float:
    """Of the reference's pixels, those within the range of ours around the same place."""
    padded = np.pad(ours, ((reach, reach), (reach, reach), (0, 0)), mode="edge")
    side = 2 * reach + 1
    windows = np.lib.stride_tricks.sliding_window_view(padded, (side, side), axis=(0, 1))
    nearest = reference.clip(windows.min(axis=(3, 4)), windows.max(axis=(3, 4)))
    return float((np.abs(nearest - reference).max(axis=2) <= LEVELS_APART).mean())


def find(name: str, folder: Path) -> Path:
    for file in folder.glob(f"*/{name}"):
        return file
    raise BenchmarkError(f"{folder} has no */{name}")


def matches(pair: Pair, balmer: str, folder: Path, scratch: Path) -> bool:
    text = find(f"{pair.scene}.txt", folder).read_text(encoding="utf-8")
    for old, new in pair.edits:
        text = text.replace(old, new)
    scene, picture = scratch / "scene.txt", scratch / "ours.bmp"
    scene.write_text(text, encoding="utf-8")
    output_of([balmer, "render", str(scene), "--resolution", "640x480", "-o", str(picture)])
    ours = read_levels(picture, scratch)
    reference = read_levels(find(f"{pair.reference}_reference.png", folder), scratch)
    share = share_matched(ours, reference, pair.reach)
    is_wrong = share < pair.least_share
    print(
        f"{pair.scene:16} {pair.reference:16} {share_matched(ours, reference, 0):8.3%} in place,"
        f" {share:8.3%} within {pair.reach} pixels{' WRONG' * is_wrong}"
    )
    return not is_wrong


@exit_on_error()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("balmer", help="the program")
    parser.add_argument("folder", type=Path, help="holds the course's folders of scenes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for scene in sorted(arguments.folder.glob("*/*.txt")):
            render = [arguments.balmer, "render", str(scene), "-o", str(scratch / "any.png")]
            print(f"{scene.name:24} {wall_seconds(render):.2f} s")
            output_of([*render, "--integrator", "path", "--resolution", "64x48", "--spp", "2"])
        results = [matches(pair, arguments.balmer, arguments.folder, scratch) for pair in PAIRS]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
