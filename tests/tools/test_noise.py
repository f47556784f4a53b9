"""Cost follows variance and time, and blur is detected."""

import unittest

import numpy as np

from benchmark.noise import BLUR_LIMIT, cost, neighbour_correlation, relative_error
from benchmark.pictures import Array

REFERENCE = np.full((160, 160, 3), 5.0)


def render(seed: int, variance: float = 0.01) -> Array:
    return np.random.default_rng(seed).normal(REFERENCE, REFERENCE * variance**0.5)


def blurred(picture: Array, axis: int) -> Array:
    return 0.9 * picture + 0.05 * (np.roll(picture, 1, axis) + np.roll(picture, -1, axis))


class CostTest(unittest.TestCase):
    def test_error_is_the_variance_over_the_squared_level(self) -> None:
        error = relative_error(render(1), render(2), REFERENCE)
        self.assertAlmostEqual(error, 0.01 / 1.1**2, delta=0.0002)

    def test_cost_halves_with_the_variance_or_the_time(self) -> None:
        base = cost(render(1), render(2), REFERENCE, 10)
        quieter = cost(render(3, 0.005), render(4, 0.005), REFERENCE, 10)
        self.assertAlmostEqual(quieter / base, 0.5, delta=0.02)
        self.assertAlmostEqual(cost(render(1), render(2), REFERENCE, 5) / base, 0.5)

    def test_the_worst_pixels_are_dropped(self) -> None:
        picture = render(1)
        picture[0, :10] = 1e6
        self.assertLess(relative_error(picture, render(2), REFERENCE), 0.01)


class BlurTest(unittest.TestCase):
    def test_independent_noise_is_uncorrelated(self) -> None:
        self.assertAlmostEqual(
            neighbour_correlation(render(1), render(2), REFERENCE), 0, delta=0.02
        )

    def test_slight_blur_along_either_axis_is_detected_despite_a_firefly(self) -> None:
        for axis in (0, 1):
            first, second = blurred(render(1), axis), blurred(render(2), axis)
            first[40, 40] = 1e6
            self.assertGreater(neighbour_correlation(first, second, REFERENCE), BLUR_LIMIT)
