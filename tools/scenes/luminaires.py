"""Photometric files of made-up luminaires, whose beams are simple formulas."""

import math
import textwrap
from collections.abc import Callable, Iterable, Sequence

# Relative intensity from C and gamma, in radians.
Beam = Callable[[float, float], float]

ORIGIN = "Made up by tools/scenes/luminaires.py"


def table(beam: Beam, planes: Sequence[float], gammas: Sequence[float], flux: float) -> list[float]:
    """Plane by plane, scaled so that the whole beam gives `flux`."""
    step = math.radians(0.25)
    mean_flux = sum(
        beam(math.radians(c), (row + 0.5) * step) * math.sin((row + 0.5) * step) * step * math.tau
        for c in range(0, 360, 5)
        for row in range(360)
    ) / (360 // 5)
    return [
        beam(math.radians(c), math.radians(gamma)) * flux / mean_flux
        for c in planes
        for gamma in gammas
    ]


def numbers(values: Iterable[float]) -> list[str]:
    return textwrap.wrap(" ".join(f"{round(value, 2):g}" for value in values), 100)


def ies(keywords: list[str], beam: Beam, flux: float, size: str, watts: float) -> str:
    planes, gammas = range(0, 91, 15), range(0, 91, 5)
    lines = [
        "IESNA:LM-63-2002",
        f"[TEST] {ORIGIN}",
        *keywords,
        "TILT=NONE",
        f"1 -1 1 {len(gammas)} {len(planes)} 1 2 {size}",
        f"1 1 {watts:g}",
        *numbers(gammas),
        *numbers(planes),
        *numbers(table(beam, planes, gammas, flux)),
    ]
    return "\n".join(lines) + "\n"


def fade(gamma: float, edge_degrees: float, steepness: float) -> float:
    """From 1 on the axis, through a half at the edge, towards 0."""
    return 1 / (1 + math.pow(gamma / math.radians(edge_degrees), steepness))


def panel() -> str:
    """A 600 mm panel, whose prisms hold back the light at angles that glare."""

    def beam(c: float, gamma: float) -> float:
        return math.cos(gamma) * (0.2 + fade(gamma, 50 + 2 * math.cos(2 * c), 8))

    return ies(["[LUMINAIRE] Office panel 600"], beam, 3600, "0.58 0.58 0", 30)


def grow_light() -> str:
    """A bar with wide lenses, measured in photons."""

    def beam(c: float, gamma: float) -> float:
        wings = 0.7 * (math.sin(c) * math.sin(2 * gamma)) ** 2
        return math.cos(gamma) * (1 + wings) * fade(gamma, 65, 10)

    keywords = ["[LUMINAIRE] Grow bar 1100", "[_INTENSITYUNITS] umol/s/sr"]
    return ies(keywords, beam, 110, "0.05 1.1 0", 40)


def downlight() -> str:
    """A 36 degree beam with some spill, as EULUMDAT."""

    def beam(_c: float, gamma: float) -> float:
        return math.cos(gamma) * (fade(gamma, 18, 6) + 0.03 * fade(gamma, 50, 10))

    gammas = range(0, 91, 2)
    fields: list[object] = [
        *("Balmer", 1, 1, 1, 0, len(gammas), 2, ORIGIN, "Downlight 36", "", "downlight.ldt", ""),
        *(110, 0, 80, 90, 0, 0, 0, 0, 0),  # the body and the luminous area, in mm
        *(100, 100, 1, 0),
        *(1, 1, "LED", 800, 3000, 90, 8),
        *[0] * 10,
        *(0, *gammas),
        *(f"{value:.2f}" for value in table(beam, [0], gammas, 1000)),
    ]
    return "".join(f"{field}\n" for field in fields)


def files() -> dict[str, str]:
    return {"panel.ies": panel(), "grow-bar.ies": grow_light(), "downlight.ldt": downlight()}
