"""The agreement test passes noise and fails real differences."""

import unittest

import numpy as np

from benchmark.agreement import COATED, STRICT, compare
from benchmark.errors import BenchmarkError
from benchmark.pictures import Array


def render(seed: int, noise: float = 0.1) -> Array:
    """A coloured ramp with relative noise."""
    truth = np.linspace(0.1, 2, 160)[:, np.newaxis, np.newaxis] * np.array([1.0, 0.9, 0.8])
    picture: Array = truth * np.random.default_rng(seed).normal(1, noise, (160, 160, 3))
    return picture


class AgreementTest(unittest.TestCase):
    def test_equal_means_agree_whatever_the_noise(self) -> None:
        for noise in (0.01, 0.1, 1.0):
            self.assertTrue(compare(render(1, noise), render(2)).within(STRICT), noise)

    def test_a_shift_of_a_tenth_in_one_channel_fails(self) -> None:
        comparison = compare(render(1) * [1, 0.9, 1], render(2))
        np.testing.assert_allclose(comparison.mean_difference, [0, -0.09, 0], atol=0.01)
        self.assertFalse(comparison.within(COATED))

    def test_a_small_shift_passes_only_the_coated_limits(self) -> None:
        comparison = compare(render(1) * 1.045, render(2))
        self.assertFalse(comparison.within(STRICT))
        self.assertTrue(comparison.within(COATED))

    def test_a_missing_patch_fails_although_the_mean_is_right(self) -> None:
        picture = render(1)
        picture[80:96, 80:104] = 0
        comparison = compare(picture, render(2))
        self.assertLess(np.abs(comparison.mean_difference).max(), STRICT.mean_difference)
        self.assertAlmostEqual(comparison.outlier_share, 6 / 400)
        self.assertFalse(comparison.within(STRICT))

    def test_a_firefly_passes(self) -> None:
        picture = render(1)
        picture[40, 40] = 1e6
        self.assertTrue(compare(picture, render(2)).within(STRICT))

    def test_black_agrees_with_black(self) -> None:
        black = np.zeros((20, 20, 3))
        self.assertTrue(compare(black, black).within(STRICT))

    def test_different_sizes_are_refused(self) -> None:
        with self.assertRaisesRegex(BenchmarkError, "160x80 and 160x160"):
            compare(render(1)[:80], render(2))
