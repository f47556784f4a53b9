"""Whether two noisy pictures show the same thing, judged in 8x8 blocks."""

from dataclasses import dataclass

import numpy as np

from .errors import BenchmarkError
from .pictures import Array, require_same_size

BLOCK = 8
TRIMMED_SHARE = 0.01
BLOCK_TOLERANCE = 0.05
STANDARD_ERRORS = 4


@dataclass(frozen=True)
class Limits:
    mean_difference: float
    outlier_share: float


STRICT = Limits(mean_difference=0.03, outlier_share=0.01)
# Leaves room for an analytic coat in place of pbrt's random walk.
COATED = Limits(mean_difference=0.05, outlier_share=0.10)


@dataclass(frozen=True)
class Comparison:
    """Differences are the picture minus the reference, over each block's level."""

    block_differences: Array
    mean_difference: Array
    outlier_share: float

    def within(self, limits: Limits) -> bool:
        worst_channel = float(np.abs(self.mean_difference).max())
        return (
            worst_channel <= limits.mean_difference and self.outlier_share <= limits.outlier_share
        )


def compare(picture: Array, reference: Array) -> Comparison:
    require_same_size(picture, reference)
    if min(picture.shape[:2]) < BLOCK:
        raise BenchmarkError(f"the pictures are smaller than one {BLOCK}x{BLOCK} block")

    level = _blocks((np.abs(picture) + np.abs(reference)) / 2).mean(axis=(2, 3))
    level = np.maximum(level + np.median(level) / 10, np.finfo(np.float64).tiny)
    pixels = _blocks(picture - reference) / level[:, :, np.newaxis, np.newaxis]
    difference = pixels.mean(axis=2)
    standard_error = pixels.std(axis=2, ddof=1) / BLOCK
    outliers = np.abs(difference) > BLOCK_TOLERANCE + STANDARD_ERRORS * standard_error
    return Comparison(
        block_differences=difference,
        mean_difference=_trimmed_mean(difference.reshape(-1, 3)),
        outlier_share=float(outliers.any(axis=2).mean()),
    )


def _blocks(picture: Array) -> Array:
    """Indexes by block row, block column, pixel and channel. Partial blocks are dropped."""
    rows, columns = picture.shape[0] // BLOCK, picture.shape[1] // BLOCK
    tiles = picture[: rows * BLOCK, : columns * BLOCK].reshape(rows, BLOCK, columns, BLOCK, 3)
    return tiles.swapaxes(1, 2).reshape(rows, columns, BLOCK * BLOCK, 3)


def _trimmed_mean(values: Array) -> Array:
    trimmed = int(TRIMMED_SHARE * len(values))
    mean: Array = np.sort(values, axis=0)[trimmed : len(values) - trimmed].mean(axis=0)
    return mean
