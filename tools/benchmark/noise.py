"""Noise measured from two renders with different seeds, so the reference's own does not count."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .pictures import Array, require_same_size

DROPPED_SHARE = 0.001
# Leaking 2.5% of each pixel into its neighbours gives this much, and hides a fifth of the error.
BLUR_LIMIT = 0.05


def relative_error(first: Array, second: Array, reference: Array) -> float:
    """The relative variance of one render, without its worst pixels."""
    errors = (_relative_noise(first, second, reference) ** 2).mean(axis=2) / 2
    kept = errors.size - int(DROPPED_SHARE * errors.size)
    return float(np.sort(errors, axis=None)[:kept].mean())


def cost(first: Array, second: Array, reference: Array, seconds: float) -> float:
    """Proportional to the time needed to reach any given error. `seconds` is for one render."""
    return relative_error(first, second, reference) * seconds


def neighbour_correlation(first: Array, second: Array, reference: Array) -> float:
    """The larger of the noise's correlations along rows and along columns.

    Blur makes it positive. Blue-noise samplers make it negative, which hides no error.
    """
    noise = _relative_noise(first, second, reference).mean(axis=2)
    # Otherwise a few fireflies would decide the result.
    bound = np.quantile(np.abs(noise), 0.99)
    noise = noise.clip(-bound, bound)
    variance = float((noise**2).mean())
    if variance == 0:
        return 0.0
    along_rows = (noise[:, 1:] * noise[:, :-1]).mean()
    along_columns = (noise[1:] * noise[:-1]).mean()
    return float(max(along_rows, along_columns)) / variance


def _relative_noise(first: Array, second: Array, reference: Array) -> Array:
    require_same_size(first, reference)
    require_same_size(second, reference)
    magnitude = np.pad(np.abs(reference).mean(axis=2), 1, mode="edge")
    level = sliding_window_view(magnitude, (3, 3)).mean(axis=(2, 3))
    level = (level + np.median(level) / 10)[:, :, np.newaxis]
    noise: Array = np.divide(first - second, level, out=np.zeros_like(first), where=level > 0)
    return noise
