"""What the measures of light quality rest on: test colours, an observer and action spectra."""

import csv
from collections.abc import Iterable
from pathlib import Path

import colour  # type: ignore[import-not-found]

from tables.colorimetry import PACKAGE
from tables.cpp import comment

WAVELENGTHS = range(380, 781)
KNOTS = WAVELENGTHS[::5]


def rows(name: str, table: Iterable[Iterable[float]]) -> str:
    lines = [[f"{value:.7g}" for value in row] for row in table]
    body = ", ".join("{" + ", ".join(line) + "}" for line in lines)
    return f"inline constexpr double {name}[{len(lines)}][{len(lines[0])}] = {{{body}}};\n"


def test_colours() -> str:
    observer = colour.MSDS_CMFS["CIE 1964 10 Degree Standard Observer"]
    cri = colour.quality.SDS_TCS["CIE 1995"]
    tm30 = colour.quality.cfi2017.load_TCS_CIE2017(colour.SpectralShape(380, 780, 5))
    return (
        comment(f"The CIE 1964 10° observer at each nm from 380 to 780, from {PACKAGE}.")
        + rows("wide_observer", observer[list(WAVELENGTHS)].T)
        + comment(f"Samples 1 to 9 of CIE 13.3 at every 5 nm from 380 to 780, from {PACKAGE}.")
        + rows("cri_samples", (cri[f"TCS{n:02}"][list(KNOTS)].round(6) for n in range(1, 10)))
        + comment(f"The samples of CIE 224 and TM-30 at the same wavelengths, from {PACKAGE}.")
        + rows("tm30_samples", tm30.values.T)
    )


def alpha_opic(file: Path) -> str:
    """The file has a wavelength and five responses a row, blank or NaN where there is none."""
    with file.open(encoding="utf-8-sig", newline="") as stream:
        table = {row[0]: row[1:6] for row in csv.reader(stream)}
    responses = (
        (float(table[str(nm)][column].replace("NaN", "") or 0) for nm in WAVELENGTHS)
        for column in range(5)
    )
    return comment(
        "S-cone, M-cone, L-cone, rod and melanopsin at each nm from 380 to 780: the action spectra"
        " of CIE S 026:2018."
    ) + rows("alpha_opic", responses)
