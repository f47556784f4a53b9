"""Checks that published spectrum files are read rightly."""

import argparse
import json
import sys
from pathlib import Path

from .errors import exit_on_error
from .process import output_of

TOLERANCES = {"cct": 2, "duv": 1e-4, "ra": 0.1, "rf": 0.1, "rg": 0.1, "abbe": 0.01}

EXPECTED: dict[str, dict[str, float]] = {
    # As the meters and the catalogue state in the files.
    "sekonic_3262K.csv": {"cct": 3262, "duv": -0.0029, "ra": 87.5, "points": 401},
    "uprtek_cv600.xls.txt": {"cct": 5198, "duv": -0.00062, "ra": 92.96, "points": 401},
    "rii_N-BK7.yml": {"nd": 1.5168, "abbe": 64.17},
    # From colour-science 0.4.7, given the right columns in the right units.
    "licor_li1800_photon.PRN": {"cct": 5859.3, "ra": 76.72, "rf": 78.06, "rg": 94.84},
    "oceanoptics_decimal_comma.SSIrrad": {"cct": 4886.2, "ra": 97.60, "rf": 97.62, "rg": 99.69},
    "tm27_fluorescent.spdx": {"cct": 4189.8, "ra": 71.70, "rf": 79.66, "rg": 87.14},
    "pbrt_F11.spd": {"cct": 4000.9, "ra": 82.86, "rf": 80.15, "rg": 100.96},
    "aster_drygrass_um_percent.txt": {"luminous": 0.309575},
    "avantes_semicolon_comma.ttt": {"luminous": 0.093724},
    # The largest figure in the column.
    "colorchecker_24col.csv": {"peak_nm": 705, "peak": 0.73},
    "xrite_cgats.txt": {"peak_nm": 580, "peak": 0.9158},
    "pbrt_Au.eta.spd": {"peak_nm": 317.908, "peak": 1.84},
    "rii_Au_Johnson.yml": {"peak_nm": 320.4, "peak": 1.54},
    "uvc_222nm.csv": {"peak_nm": 222, "peak": 1},
}

COLUMNS = {"colorchecker_24col.csv": "15", "xrite_cgats.txt": "X7"}


@exit_on_error()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("balmer", help="the program")
    parser.add_argument("folder", type=Path, help="holds the files")
    arguments = parser.parse_args()
    failed = False
    for name, figures in EXPECTED.items():
        settings = ["--set", f"column={COLUMNS[name]}"] if name in COLUMNS else []
        file = str(arguments.folder / name)
        info = json.loads(output_of([arguments.balmer, "info", file, "--json", *settings]))
        info |= info.get("under_d65", {})
        for key, expected in figures.items():
            is_wrong = abs(info[key] - expected) > TOLERANCES.get(key, 1e-5)
            print(f"{name:34} {key:9} {info[key]:10g} {expected:10g} {'WRONG' * is_wrong}")
            failed |= is_wrong
    sys.exit(failed)


if __name__ == "__main__":
    main()
