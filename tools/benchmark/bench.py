"""Measures Balmer beside the peers found on PATH (pbrt, mitsuba) and prints Markdown tables."""

import argparse
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

from . import options, tables
from .errors import BenchmarkError, exit_on_error
from .renderers import Renderer, find_balmer, find_peers
from .runner import Runner
from .scale import scale
from .scenes import find_scenes

TABLES = {
    "throughput": tables.throughput,
    "error": tables.error,
    "scaling": tables.scaling,
    "memory": tables.memory,
    "scale": scale,
}
# These tables say much the same for every scene, so a small and a large one are enough.
SHORT_TABLES = ("scaling", "memory")
SHORT_LIST = ("cornell-box", "classroom")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    options.add_scene_options(parser)
    parser.add_argument(
        "--seconds", type=options.seconds, default=10, help="length of each render (default: 10)"
    )
    parser.add_argument(
        "--only",
        choices=TABLES,
        action="append",
        help="print this table; may be repeated. Unless scenes are named, "
        f"{' and '.join(SHORT_TABLES)} use {' and '.join(SHORT_LIST)}",
    )
    return parser.parse_args()


def describe_machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    text = cpu_info.read_text() if cpu_info.exists() else ""
    model = re.search(r"^model name\s*: (.*)", text, re.MULTILINE)
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} logical cores"


def find_contestants() -> tuple[Renderer | None, list[Renderer]]:
    peers = find_peers()
    try:
        return find_balmer(), peers
    except BenchmarkError as error:
        if not peers:
            raise
        print(f"running the peers alone: {error}", file=sys.stderr)
        return None, peers


def run(arguments: argparse.Namespace, scratch: Path) -> None:
    scenes = find_scenes(arguments.scenes, arguments.names)
    short_list = [] if arguments.names else [each for each in scenes if each.name in SHORT_LIST]
    contest = tables.Contest(Runner(arguments.seconds, scratch), *find_contestants())

    print(f"- Machine: {describe_machine()}")
    for renderer in contest.renderers:
        print(f"- {renderer.name}: {renderer.version()}")
    print(f"- Each render takes about {arguments.seconds:g} s")
    for name in arguments.only or TABLES:
        print()
        TABLES[name](contest, short_list if short_list and name in SHORT_TABLES else scenes)


@exit_on_error("tools/bench")
def main() -> int:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        run(arguments, Path(scratch))
    return 0


if __name__ == "__main__":
    sys.exit(main())
