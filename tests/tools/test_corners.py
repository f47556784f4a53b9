"""The timed inputs hold what their rows say."""

import os
import sys
import tomllib
import unittest
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from benchmark.corners import parts
from benchmark.corners.case import command


class CornersTest(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(chdir(self.enterContext(TemporaryDirectory())))

    def test_a_scene_reads_back_as_it_was_given(self) -> None:
        objects = parts.balls([{"type": "mix", "materials": ["a", {"type": "glass"}]}] * 3)
        parts.write_scene(objects=objects, film={"transparent": True})
        self.assertEqual(
            tomllib.loads(Path("scene.toml").read_text()),
            {
                "camera": parts.CAMERA,
                "objects": objects,
                "lights": [parts.SUN],
                "film": {"transparent": True},
            },
        )

    def test_things_do_not_touch_however_many_there_are(self) -> None:
        for count in (2, 30, 300):
            centres = np.array(parts.places(count))
            gaps = np.linalg.norm(centres[:, None] - centres, axis=-1) + 9 * np.eye(count)
            self.assertGreater(gaps.min(), 2 * parts.radius(count))

    def test_arguments_take_the_size_and_the_files(self) -> None:
        for name in ("part2.exr", "part1.exr"):
            Path(name).touch()
        with patch.dict(os.environ, BALMER=sys.executable):
            words = command("part*.exr lights.*.lux 1-$n $square", 100)
        self.assertEqual(words[1:], ["part1.exr", "part2.exr", "lights.*.lux", "1-100", "10x10"])
