"""Times each feature on a small and a ten times larger input, and prints Markdown tables."""

import argparse
import os
import re
import sys
from collections.abc import Mapping
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import options
from ..errors import BenchmarkError
from ..markdown import print_header, print_row
from ..process import Usage, usage_of
from ..renderers import find_balmer
from . import commands, data_files, importers, materials, outputs, scene_files, studies
from .case import Case, command

TABLES = {
    "Commands": commands.CASES,
    "Scene files": scene_files.CASES,
    "Importers": importers.CASES,
    "Data files": data_files.CASES,
    "Passes and outputs": outputs.CASES,
    "Materials": materials.CASES,
    "Studies": studies.CASES,
}
COLUMNS = ("job", "small input", "s", "large", "growth", "MiB", "large", "growth")


def chosen_jobs(table: str, case: Case, pattern: re.Pattern[str]) -> dict[str, str]:
    return {
        title: job
        for title, job in case.jobs.items()
        if pattern.search(f"{table}: {title}: {case.things}")
    }


def row_pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}': {error}") from error
    if not any(chosen_jobs(name, case, pattern) for name in TABLES for case in TABLES[name]):
        raise argparse.ArgumentTypeError(f"no row matches '{text}'")
    return pattern


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/bench-corners", description=__doc__)
    parser.add_argument(
        "pattern",
        nargs="?",
        type=row_pattern,
        default="",
        help="a regular expression that picks rows by their 'table: job: things' (default: all)",
    )
    parser.add_argument(
        "--repeat", type=options.count, default=1, metavar="N", help="take the least of N runs"
    )
    parser.epilog = "The environment variable BALMER names the program (default: build/balmer)."
    return parser.parse_args()


def report(error: BenchmarkError) -> None:
    print(f"tools/bench-corners: {error}", file=sys.stderr)


def measure(case: Case, jobs: Mapping[str, str], count: int, repeat: int) -> list[Usage]:
    with TemporaryDirectory() as scratch, chdir(scratch):
        case.write(count)
        commands = [command(arguments, count) for arguments in jobs.values()]
        return [min(usage_of(each) for _ in range(repeat)) for each in commands]


def growth_cells(small: float, large: float, decimals: int) -> list[str]:
    return [f"{small:.{decimals}f}", f"{large:.{decimals}f}", f"{large / small:.1f}x"]


def print_rows(case: Case, jobs: Mapping[str, str], repeat: int) -> None:
    sizes = (measure(case, jobs, count, repeat) for count in (case.fewest, 10 * case.fewest))
    for title, small, large in zip(jobs, *sizes, strict=True):
        seconds = growth_cells(small.cpu_seconds, large.cpu_seconds, decimals=2)
        memory = growth_cells(small.peak_mebibytes, large.peak_mebibytes, decimals=0)
        print_row([title, f"{case.fewest:,} {case.things}", *seconds, *memory])


def print_table(name: str, arguments: argparse.Namespace) -> bool:
    """Returns whether every job ran. One may fail for want of the denoiser."""
    started, all_ran = False, True
    for case in TABLES[name]:
        jobs = chosen_jobs(name, case, arguments.pattern)
        if not jobs:
            continue
        if not started:
            print(f"\n## {name}\n")
            print_header(COLUMNS)
            started = True
        try:
            print_rows(case, jobs, arguments.repeat)
        except BenchmarkError as error:
            report(error)
            all_ran = False
    return all_ran


def main() -> int:
    arguments = parse_arguments()
    # On one core no idle thread spins, so processor time is the work done.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    try:
        os.environ["BALMER"] = str(Path(find_balmer().program).absolute())
    except BenchmarkError as error:
        report(error)
        return 1
    outcomes = [print_table(name, arguments) for name in TABLES]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
