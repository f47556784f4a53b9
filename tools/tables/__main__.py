"""Rewrites the committed tables of spectral data."""

import argparse
from pathlib import Path

from tables import atmosphere, colorimetry, light_quality, refraction
from tables.cpp import write_header

SOURCES = Path(__file__).resolve().parents[2] / "src"


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/make-tables", description=__doc__)
    parser.add_argument("database", type=Path, help="a checkout of refractiveindex.info-database")
    parser.add_argument("action_spectra", type=Path, help="the table of CIE S 026, as CSV")
    arguments = parser.parse_args()
    data = arguments.database / "database" / "data"
    if not data.is_dir():
        parser.error(f"{data} is not a folder")

    write_header(SOURCES / "spectrum/cie_tables.hpp", "balmer::tables", colorimetry.cie_tables())
    for name, body in {
        "illuminants": colorimetry.illuminants(),
        "colorchecker": colorimetry.colorchecker(),
        "metals": refraction.metals(data),
        "dielectrics": refraction.dielectrics(data),
    }.items():
        file = SOURCES / f"model/tables/{name}.hpp"
        write_header(file, "balmer::model::tables", body, includes=["records.hpp"])
    for name, body in {
        "test_colours": light_quality.test_colours(),
        "alpha_opic": light_quality.alpha_opic(arguments.action_spectra),
    }.items():
        write_header(SOURCES / f"study/tables/{name}.hpp", "balmer::study::tables", body)
    write_header(
        SOURCES / "model/daylight/atmosphere_tables.hpp",
        "balmer::model::tables",
        atmosphere.atmosphere(),
    )


if __name__ == "__main__":
    main()
