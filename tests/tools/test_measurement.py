"""Calibration finds the right sample count, and processes are measured alone."""

import sys
import unittest

from benchmark.errors import BenchmarkError
from benchmark.process import peak_mebibytes, usage_of, wall_seconds
from benchmark.renderers import Balmer, Mitsuba, Pbrt
from benchmark.runner import calibrate


class CalibrationTest(unittest.TestCase):
    def test_counts_allow_for_start_up_and_suit_each_sampler(self) -> None:
        for renderer, expected in ((Balmer(""), 700), (Pbrt(""), 512), (Mitsuba(""), 676)):
            spp = calibrate(lambda spp: 3 + spp / 100, renderer.nearest_spp, 10)
            self.assertEqual(spp, expected, renderer.name)

    def test_a_slow_scene_gets_one_sample(self) -> None:
        self.assertEqual(calibrate(lambda spp: 20.0 * spp, Balmer("").nearest_spp, 10), 1)


class ProcessTest(unittest.TestCase):
    def test_peak_memory_is_the_child_s_own(self) -> None:
        ballast = b"x" * (200 << 20)
        peak = peak_mebibytes([sys.executable, "-c", "b'x' * (64 << 20)"])
        self.assertGreater(peak, 64)
        self.assertLess(peak, len(ballast) >> 21)

    def test_processor_time_covers_what_the_child_counts_itself(self) -> None:
        spin = "import time\nwhile time.process_time() < 0.1: pass"
        self.assertGreater(usage_of([sys.executable, "-c", spin]).cpu_seconds, 0.09)

    def test_a_failure_is_reported_with_its_message(self) -> None:
        with self.assertRaisesRegex(BenchmarkError, r"status 1 .*\n\s+no such scene"):
            wall_seconds([sys.executable, "-c", "raise SystemExit('no such scene')"])
