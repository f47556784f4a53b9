"""Checks that published luminaires give the flux that their SOURCES.tsv states, within 1%."""

import argparse
import json
import math
import re
import sys
from pathlib import Path

from .errors import exit_on_error
from .process import output_of

TOLERANCE = 0.01


def stated_flux(notes: str) -> float:
    """An EULUMDAT table is for 1000 lm of its lamps."""
    figures = [float(x) for x in re.findall(r"(?:integrates to|first lamp set) ([\d.]+)", notes)]
    return math.prod(figures) / 1000 if "lm/klm" in notes else figures[0]


@exit_on_error()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("balmer", help="the program")
    parser.add_argument("folder", type=Path, help="holds SOURCES.tsv and photometry/")
    arguments = parser.parse_args()
    rows = (arguments.folder / "SOURCES.tsv").read_text(encoding="utf-8").splitlines()
    notes = {row.split("\t")[0]: row.split("\t")[-1] for row in rows}
    errors = []
    for file in sorted((arguments.folder / "photometry").iterdir()):
        info = json.loads(output_of([arguments.balmer, "info", str(file), "--json"]))
        # Radiant files are stated in mW.
        flux = info["lumens"] or 1000 * info["watts"]
        errors.append(flux / stated_flux(notes[f"photometry/{file.name}"]) - 1)
        is_wrong = abs(errors[-1]) > TOLERANCE
        print(f"{file.name:32} {flux:9.1f} {errors[-1]:+7.2%}{' WRONG' * is_wrong}")
    sys.exit(max(map(abs, errors)) > TOLERANCE)


if __name__ == "__main__":
    main()
