"""Running a renderer's process and measuring it."""

import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple

from .errors import BenchmarkError

# A child's peak memory starts from its parent's, so the parent must be far smaller than we are.
_USAGE_PROBE = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status != 0)
"""


def output_of(command: Sequence[str], wrapper: Sequence[str] = ()) -> str:
    try:
        result = subprocess.run(
            [*wrapper, *command], capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise BenchmarkError(f"cannot run {command[0]}: {error.strerror}") from error
    if result.returncode != 0:
        last_lines = (result.stderr or result.stdout).strip().splitlines()[-8:]
        summary = f"status {result.returncode} from {shlex.join(command)}"
        raise BenchmarkError("\n    ".join([summary, *last_lines]))
    return result.stdout


def wall_seconds(command: Sequence[str]) -> float:
    start = time.perf_counter()
    output_of(command)
    return time.perf_counter() - start


def children_cpu_seconds() -> float:
    """The running total for all the processes that have been run and have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Usage(NamedTuple):
    cpu_seconds: float
    peak_mebibytes: float


def usage_of(command: Sequence[str]) -> Usage:
    output = output_of(command, wrapper=[sys.executable, "-I", "-S", "-c", _USAGE_PROBE])
    seconds, kibibytes = output.split()[-2:]
    return Usage(float(seconds), int(kibibytes) / 1024)


def peak_mebibytes(command: Sequence[str]) -> float:
    return usage_of(command).peak_mebibytes
