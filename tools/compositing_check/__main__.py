"""Renders a shot with all passes, and checks them with OpenImageIO and Blender's compositor."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmark.errors import exit_on_error
from benchmark.process import output_of

from .frame import Array, Frame

HERE = Path(__file__).parent
MANIFEST = "cryptomatte/f834d0a/manifest"
# From the tests of Cryptomatte's reference code.
PUBLISHED_IDS = {"cube": "d9682f08", "sphere": "591e9a8d", "mädchen": "6a4e5613"}

# What was measured, its value and its limit.
Finding = tuple[str, float, float]


def render(balmer: Path, scene: str, output: Path, *options: str) -> Frame:
    source = output.with_suffix(".toml")
    source.write_text(scene, encoding="utf-8")
    output_of([str(balmer), "render", str(source), "-o", str(output), "--spp", "128", *options])
    return Frame(output)


def sums(frame: Frame) -> Iterator[Finding]:
    picture = frame.layer("")
    for prefix in ("lobe_", "light_"):
        total = np.sum([frame.layer(name) for name in frame.layer_names(prefix)], axis=0)
        gap = np.abs(total - picture).max(axis=-1) / np.abs(picture).max(axis=-1)
        yield f"{prefix}* against the picture, worst pixel", gap.max(), 1e-4


def block_means(picture: Array) -> Array:
    return np.asarray(picture.reshape(3, picture.shape[0] // 3, 4, -1, 3).mean(axis=(1, 3, 4)))


def groups(frame: Frame, balmer: Path, scene: str) -> Iterator[Finding]:
    dark, *lights = scene.split("[[lights]]")
    for name, light in zip(("key", "sun", "sky"), lights, strict=True):
        alone = render(balmer, f"{dark}[[lights]]{light}", frame.path.with_stem(name))
        gap = block_means(frame.layer(f"light_{name}")) / block_means(alone.layer("")) - 1
        yield f"light_{name} against its own render, worst of 12 blocks", np.abs(gap).max(), 0.02


def pixel_centres(frame: Frame) -> Array:
    rows, columns = np.indices((frame.spec.height, frame.spec.width))
    return np.asarray(np.stack([columns, rows], axis=-1) + 0.5)


def positions(frame: Frame) -> Iterator[Finding]:
    depth = frame.layer("", "Z")[..., 0]
    hits = depth < 1e10
    points = np.insert(frame.layer("P", "XYZ")[hits], 3, 1, axis=-1)
    ndc = points @ np.reshape(frame.spec.getattribute("worldtoNDC"), (4, 4))
    raster = ndc[:, :2] / ndc[:, 3:] * (frame.spec.full_width, frame.spec.full_height)
    miss = np.abs(raster - pixel_centres(frame)[hits]).max()
    yield "P by worldToNDC from its pixel's centre, in pixels", miss, 0.01
    local = points @ np.reshape(frame.spec.getattribute("worldtocamera"), (4, 4))
    yield "Z against P by worldToCamera", np.abs(local[:, 2] / depth[hits] - 1).max(), 1e-5


def sampled(picture: Array, raster: Array) -> Array:
    height, width, _ = picture.shape
    place = np.clip(raster - 0.5, 0, (width - 1.001, height - 1.001))
    x, y = np.moveaxis(place.astype(int), -1, 0)
    u, v = np.moveaxis(place % 1, -1, 0)[..., None]
    upper = picture[y, x] * (1 - u) + picture[y, x + 1] * u
    lower = picture[y + 1, x] * (1 - u) + picture[y + 1, x + 1] * u
    return np.asarray(upper * (1 - v) + lower * v)


def motion(start: Frame, end: Frame) -> Iterator[Finding]:
    """Compares the parts of an object that both frames show, which should have the same uv."""
    manifest = json.loads(start.spec.getattribute(MANIFEST))
    for name, frame, other in (("forward", start, end), ("backward", end, start)):
        there = pixel_centres(frame) + frame.layer(name, "uv") * (1, -1)
        is_in_frame = ((there > 1) & (there < pixel_centres(frame)[-1, -1])).all(axis=-1)
        uv, other_uv = frame.layer("uv", "UV"), other.layer("uv", "UV")
        for subject in ("floor", "cube"):
            cover, later = (
                each.matte("crypto_object", manifest[subject]) for each in (frame, other)
            )
            shared = is_in_frame & (cover == 1) & (sampled(later[..., None], there)[..., 0] > 0.999)
            left = np.abs(sampled(other_uv, there) - uv)[shared].sum(axis=-1)
            change = np.abs(other_uv - uv)[shared].sum(axis=-1)
            share = float(np.percentile(left / change, 90))
            yield f"the {subject}'s change of uv that {name} leaves, 90th percentile", share, 0.02


def mattes(frame: Frame) -> Iterator[Finding]:
    manifest = json.loads(frame.spec.getattribute(MANIFEST))
    wrong = sum(manifest[name] != hex_id for name, hex_id in PUBLISHED_IDS.items())
    yield "ids that differ from the published ones", wrong, 0
    size = [str(frame.spec.width), str(frame.spec.height)]
    blender = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P"]
    for name, hex_id in PUBLISHED_IDS.items():
        pulled = frame.path.with_stem(hex_id)
        script = [str(HERE / "blender_matte.py"), "--", str(frame.path), *size, name, str(pulled)]
        output_of([*blender, *script])
        ours = frame.matte("crypto_object", hex_id)
        gap = np.abs(Frame(pulled).layer("", "R")[..., 0] - ours).sum() / ours.sum()
        yield f"Blender's matte of {name} against the layers", gap, 1e-6


def findings(balmer: Path, folder: Path) -> Iterator[Finding]:
    scene = (HERE / "shot.toml").read_text(encoding="utf-8")
    start = render(balmer, scene, folder / "start.exr", "--passes", "all")
    later = ["--passes", "all", "--set", "camera.shutter=[1, 1]"]
    yield from sums(start)
    yield from groups(start, balmer, scene)
    yield from motion(start, render(balmer, scene, folder / "end.exr", *later))
    yield from mattes(start)
    yield from positions(start)


@exit_on_error()
def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/check-compositing", description=__doc__)
    parser.add_argument("--balmer", type=Path, default=HERE.parents[1] / "build/balmer")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the pictures here")
    arguments = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for subject, value, limit in findings(arguments.balmer, folder.resolve()):
            verdict = "ok" if value <= limit else "FAIL"
            failures += verdict != "ok"
            print(f"{verdict:4} {value:9.2g} (limit {limit:g})  {subject}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
