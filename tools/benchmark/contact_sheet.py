"""A picture, its reference and their block differences, side by side."""

import numpy as np

from .agreement import BLOCK, Comparison
from .pictures import Array

FULL_SCALE = 0.2


def contact_sheet(picture: Array, reference: Array, comparison: Comparison) -> Array:
    """In the third panel grey is equal, and white is brighter than the reference by FULL_SCALE."""
    # The reference sets both exposures, so that a difference in brightness stays visible.
    white = float(np.quantile(np.abs(reference), 0.9)) or 1.0
    blocks = comparison.block_differences.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)
    difference = np.full_like(picture, 0.5)
    difference[: blocks.shape[0], : blocks.shape[1]] += blocks / (2 * FULL_SCALE)
    sheet = np.hstack([_tone_map(picture / white), _tone_map(reference / white), difference])
    # The benchmark's pictures are too small to judge at their own size.
    return sheet.repeat(2, axis=0).repeat(2, axis=1)


def _tone_map(picture: Array) -> Array:
    positive = picture.clip(0, None)
    display: Array = (positive / (1 + positive)) ** (1 / 2.2)
    return display
