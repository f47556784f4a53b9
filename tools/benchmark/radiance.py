"""Running Radiance's programs, which come with the pyradiance package."""

import os
import subprocess
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from .errors import BenchmarkError

# Lumens per watt.
RADIANCE_EFFICACY = 179
_PREFIX = Path(sysconfig.get_path("platlib")) / "pyradiance"


def run_radiance(command: Sequence[str | Path], folder: Path, text: str = "") -> bytes:
    """Runs in `folder`, with `text` as its input. A scene's own commands find Radiance too."""
    paths = {"PATH": f"{_PREFIX / 'bin'}:{os.environ['PATH']}", "RAYPATH": f".:{_PREFIX / 'lib'}"}
    result = subprocess.run(
        command, input=text.encode(), stdout=subprocess.PIPE, cwd=folder, env=os.environ | paths
    )
    if result.returncode != 0:
        raise BenchmarkError(f"status {result.returncode} from {command[0]}")
    return result.stdout
