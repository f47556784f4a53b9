"""The observer, illuminants and ColorChecker, from the colour-science package."""

import re
from collections.abc import Sequence

import colour  # type: ignore[import-not-found]

from tables.cpp import array, comment, identifier, numbers

PACKAGE = f"colour-science {colour.__version__}"
LAMPS = [
    *(f"FL{number}" for number in range(1, 13)),
    *(f"HP{number}" for number in range(1, 6)),
    *(f"LED-{kind}" for kind in ["B1", "B2", "B3", "B4", "B5", "BH1", "RGB1", "V1", "V2"]),
]


def standard_daylight(name: str) -> list[float]:
    """From 300 to 830 nm. The package's tables end at 780 nm; the CIE's formula gives the rest."""
    table = colour.SDS_ILLUMINANTS[name].values
    kelvin = int(name[1:]) * 100 * 1.4388 / 1.4380
    formula = colour.sd_CIE_illuminant_D_series(colour.temperature.CCT_to_xy_CIE_D(kelvin)).values
    return [*table, *formula[len(table) :].round(4)]


def sampled(table: str, rows: Sequence[tuple[str, float, float, Sequence[float]]]) -> str:
    """Each row is a name, its first wavelength, its step and its values."""
    text = "".join(numbers(identifier(name), values) for name, _, _, values in rows)
    records = (
        f'{{"{name}", {first:g}, {step:g}, {identifier(name)}}}' for name, first, step, _ in rows
    )
    return text + "\n" + array("Sampled", table, records)


def row(name: str, spectrum: colour.SpectralDistribution) -> tuple[str, float, float, list[float]]:
    return name, spectrum.shape.start, spectrum.shape.interval, list(spectrum.values)


def cie_tables() -> str:
    observer = colour.MSDS_CMFS["CIE 1931 2 Degree Standard Observer"].values
    return (
        comment(f"The CIE 1931 2° observer at each nm from 360 to 830, from {PACKAGE}.")
        + numbers("observer_x", observer[:, 0])
        + numbers("observer_y", observer[:, 1])
        + comment("Zero from 650 nm on.")
        + numbers("observer_z", observer[: 650 - 360 + 1, 2])
        + comment(f"CIE illuminant D65 at every 5 nm from 300 to 830, from {PACKAGE}.")
        + numbers("d65", standard_daylight("D65"))
    )


def illuminants() -> str:
    basis = colour.colorimetry.SDS_BASIS_FUNCTIONS_CIE_ILLUMINANT_D_SERIES
    daylights = [(name, 300, 5, standard_daylight(name)) for name in ["D50", "D55", "D75"]]
    lamps = [row(name.replace("FL", "F"), colour.SDS_ILLUMINANTS[name]) for name in LAMPS]
    return (
        comment(f"The components of CIE daylight at every 5 nm from 300 to 830, from {PACKAGE}.")
        + "".join(numbers(f"daylight_{name.lower()}", basis[name].values) for name in basis)
        + comment(f"The illuminants of CIE 15, Colorimetry, from {PACKAGE}.")
        + sampled("illuminants", [*daylights, *lamps])
    )


def patch_name(label: str) -> str:
    """Drops the optical density, and the Munsell value of white and black."""
    words = re.sub(r" \(.*\)|(?<=white) 9\.5|(?<=black) 2", "", label)
    return "colorchecker-" + words.replace(" ", "-")


def colorchecker() -> str:
    patches = colour.SDS_COLOURCHECKERS["BabelColor Average"]
    rows = [row(patch_name(label), spectrum) for label, spectrum in patches.items()]
    source = f"BabelColor's average of measured ColorChecker charts, from {PACKAGE}."
    return comment(source) + sampled("colorchecker", rows)
