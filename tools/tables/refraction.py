"""Metals and dielectrics, from the refractiveindex.info database (CC0)."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import yaml  # type: ignore[import-untyped]
from numpy.typing import NDArray

from tables.cpp import array, comment, identifier, numbers

# Rows of wavelength in nm, eta and k.
Rows = NDArray[np.float64]

SHORTEST_NM, LONGEST_NM = 200, 2500
THINNING_TOLERANCE = 0.002

# Name, formula, folder and data sets. A second set only extends the range of the first.
METALS = [
    ("aluminium", "Al", "main/Al", ["Cheng", "Rakic"]),
    ("brass", "CuZn", "other/alloys/Cu-Zn", ["Querry-Cu70Zn30"]),
    ("chromium", "Cr", "main/Cr", ["Johnson", "Rakic-BB"]),
    ("copper", "Cu", "main/Cu", ["Hagemann"]),
    ("gold", "Au", "main/Au", ["Olmon-ts", "Johnson"]),
    ("iron", "Fe", "main/Fe", ["Johnson", "Ordal"]),
    ("nickel", "Ni", "main/Ni", ["Johnson", "Ordal"]),
    ("platinum", "Pt", "main/Pt", ["Rakic-BB"]),
    ("silver", "Ag", "main/Ag", ["Rakic-LD", "Johnson"]),
    ("titanium", "Ti", "main/Ti", ["Johnson", "Ordal"]),
    ("tungsten", "W", "main/W", ["Weaver"]),
]

SCHOTT = ["N-BK7", "N-BAF10", "N-FK51A", "N-LASF9", "N-F2", "SF5", "SF10", "SF11"]
DIELECTRICS = {
    **{name: f"specs/schott/optical/{name}" for name in SCHOTT},
    "schott-F2": "specs/schott/optical/F2",
    "schott-F5": "specs/schott/optical/F5",
    "fused-silica": "main/SiO2/nk/Malitson",
    "sapphire": "main/Al2O3/nk/Malitson-o",
    "diamond": "main/C/nk/Peter",
    "water": "main/H2O/nk/Daimon-20.0C",
    "acrylic": "organic/(C5H8O2)n - poly(methyl methacrylate)/nk/Szczurowski",
    "polycarbonate": "organic/(C16H14O3)n - polycarbonate/nk/Sultanova",
    "MgO": "main/MgO/nk/Stephens",
    "TiO2": "main/TiO2/nk/Devore-e",
}


def read_page(data: Path, page: str) -> tuple[dict[str, Any], str]:
    """A page's refractive data, and a comment that cites it."""
    content = yaml.safe_load((data / f"{page}.yml").read_text(encoding="utf-8"))
    references = re.sub(r"<[^>]*>", "", content["REFERENCES"])
    first = re.split(r"\n2\)|\n\[|\(obtained", references)[0].removeprefix("1) ")
    return content["DATA"][0], comment(f"{page}: {' '.join(first.split())}")


def tabulated(entry: dict[str, Any]) -> Rows:
    if entry["type"] != "tabulated nk":
        raise ValueError(f"expected a table of n and k, not {entry['type']}")
    rows: Rows = np.array(entry["data"].split(), dtype=np.float64).reshape(-1, 3)
    rows[:, 0] *= 1000
    return rows


def extended(rows: Rows, other: Rows) -> Rows:
    return np.vstack([other[other[:, 0] < rows[0, 0]], rows, other[other[:, 0] > rows[-1, 0]]])


def resampled(rows: Rows, wavelengths: Rows) -> Rows:
    return np.column_stack([np.interp(wavelengths, rows[:, 0], column) for column in rows.T])


def cropped(rows: Rows) -> Rows:
    return resampled(rows, np.unique(rows[:, 0].clip(SHORTEST_NM, LONGEST_NM)))


def thinned(rows: Rows) -> Rows:
    """Drops the rows that linear interpolation gives back (Douglas and Peucker's method)."""
    ends = rows[[0, -1]]
    errors = np.abs(resampled(ends, rows[:, 0]) / rows - 1).max(axis=1)
    worst = int(errors.argmax())
    if errors[worst] <= THINNING_TOLERANCE:
        return ends
    return np.vstack([thinned(rows[: worst + 1])[:-1], thinned(rows[worst:])])


def metals(data: Path) -> str:
    text = comment("From the refractiveindex.info database (CC0), by the pages named below.")
    records = []
    for name, formula, folder, sets in METALS:
        pages = [read_page(data, f"{folder}/nk/{data_set}") for data_set in sets]
        rows = tabulated(pages[0][0])
        for entry, _ in pages[1:]:
            rows = extended(rows, tabulated(entry))
        text += "\n" + "".join(citation.lstrip() for _, citation in pages)
        columns = [f"{name}_nm", f"{name}_eta", f"{name}_k"]
        for column, values in zip(columns, thinned(cropped(rows)).T, strict=True):
            text += numbers(column, values, digits=5)
        records.append(f'{{"{name}", "{formula}", {", ".join(columns)}}}')
    return text + "\n" + array("Conductor", "metals", records)


def sellmeier_from_formula_4(c: list[float]) -> tuple[float, list[tuple[float, float]]]:
    """Rewrites n² = c0 + c1 / (λ² - c3) + c9 λ² + c11 λ⁴, whose last two terms are optional."""
    if c[2] != 0 or c[4] != 1 or c[5] != 0 or c[10::2] not in ([], [2, 4]):
        raise ValueError(f"no Sellmeier form is known for {c}")
    terms = [(c[1] / c[3], c[3])]
    if c[9:]:
        # The two powers begin the series of one far infrared pole.
        pole = c[9] / c[11]
        terms.append((-c[9] * pole, pole))
    return c[0] - c[1] / c[3], terms


def sellmeier(entry: dict[str, Any]) -> tuple[float, list[tuple[float, float]]]:
    """The constant, and each term's strength and pole in µm²."""
    c = [float(word) for word in entry["coefficients"].split()]
    if entry["type"] == "formula 4":
        return sellmeier_from_formula_4(c)
    power = {"formula 1": 2, "formula 2": 1}[entry["type"]]
    return 1 + c[0], [(c[i], c[i + 1] ** power) for i in range(1, len(c), 2)]


def dielectrics(data: Path) -> str:
    text = comment("From the refractiveindex.info database (CC0), by the pages named below.")
    records = []
    for name, page in DIELECTRICS.items():
        entry, citation = read_page(data, page)
        constant, terms = sellmeier(entry)
        first, last = (
            np.clip(float(um) * 1000, SHORTEST_NM, LONGEST_NM)
            for um in entry["wavelength_range"].split()
        )
        items = (f"{{{strength:.10g}, {pole:.10g}}}" for strength, pole in terms)
        text += citation + array("SellmeierSpectrum::Term", identifier(name), items)
        records.append(f'{{"{name}", {first:g}, {last:g}, {constant:.10g}, {identifier(name)}}}')
    return text + "\n" + array("Dielectric", "dielectrics", records)
