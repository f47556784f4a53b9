"""Compares `balmer info` with colour-science and luxpy, over published lamps and mixes of LEDs."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import colour  # type: ignore[import-not-found]
import luxpy  # type: ignore[import-not-found]
import numpy as np
from luxpy.toolboxes import photbiochem  # type: ignore[import-not-found]
from numpy.typing import NDArray

from benchmark.errors import exit_on_error
from benchmark.process import output_of

Power = NDArray[np.float64]
Figures = dict[str, float]

ROOT = Path(__file__).resolve().parents[2]
NM = np.arange(380.0, 781.0)
RATIOS = ["l_cone_opic_der", "m_cone_opic_der", "s_cone_opic_der", "rhodopic_der", "melanopic_der"]
# Finer than a data sheet gives them. They differ because Balmer sums bands, and the peers points.
TOLERANCES = {"cct": 1, "duv": 1e-5, "ra": 0.1, "r9": 0.5, "rf": 0.05, "rg": 0.05}
TOLERANCES |= dict.fromkeys(RATIOS, 5e-4)


def lamps() -> Iterator[tuple[str, Power]]:
    for name, lamp in {**colour.SDS_ILLUMINANTS, **colour.SDS_LIGHT_SOURCES}.items():
        yield name, np.interp(NM, lamp.wavelengths, lamp.values, left=0, right=0).clip(0)
    random = np.random.default_rng(1)
    for index in range(40):
        centres = random.normal([450, 530, 610], 8)[:, None]
        widths = random.uniform(8, 35, (3, 1))
        yield (
            f"LED mix {index}",
            random.uniform(0.5, 1, 3) @ np.exp(-0.5 * ((NM - centres) / widths) ** 2),
        )


def by_colour_science(power: Power) -> Figures:
    lamp = colour.SpectralDistribution(power, NM)
    cri = colour.colour_rendering_index(lamp, additional_data=True)
    tm30 = colour.colour_fidelity_index(lamp, additional_data=True, method="ANSI/IES TM-30-18")
    return {
        "cct": tm30.CCT,
        "duv": tm30.D_uv,
        "ra": cri.Q_a,
        "r9": cri.Q_as[9].Q_a,
        "rf": tm30.R_f,
        "rg": tm30.R_g,
    }


def by_luxpy(power: Power) -> Figures:
    lamp = np.vstack([NM, power])
    cct, duv = luxpy.xyz_to_cct(luxpy.spd_to_xyz(lamp), out="cct,duv")
    rf, rg = luxpy.cri.spd_to_iesrf(lamp, out="Rf,Rg")
    figures = {"cct": cct.item(), "duv": duv.item(), "rf": rf.item(), "rg": rg.item()}
    return figures | dict(zip(RATIOS, photbiochem.spd_to_aopicDER(lamp)[0], strict=True))


def by_balmer(program: str, power: Power) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "lamp.csv"
        np.savetxt(file, np.column_stack([NM, power]), delimiter=",")
        figures: Figures = json.loads(output_of([program, "info", str(file), "--json"]))
    return figures


@exit_on_error()
def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/check-colour", description=__doc__)
    parser.add_argument("--balmer", type=Path, default=ROOT / "build/balmer")
    program = str(parser.parse_args().balmer.resolve())
    colour.utilities.filter_warnings(colour_runtime_warnings=True)
    gaps: dict[tuple[str, str], list[tuple[float, str]]] = {}
    failed = False
    for name, power in lamps():
        ours = by_balmer(program, power)
        if ours["ra"] is None:
            print(f"left out, as it is too far from white to have a CCT: {name}")
            continue
        peers = {"colour-science": by_colour_science(power), "luxpy": by_luxpy(power)}
        for key, tolerance in TOLERANCES.items():
            found = {peer: abs(ours[key] - its[key]) for peer, its in peers.items() if key in its}
            for peer, gap in found.items():
                gaps.setdefault((key, peer), []).append((gap, name))
            # Rg jumps as a sample crosses into another bin of hue, so the peers can disagree.
            if not min(found.values()) <= tolerance:
                print(f"WRONG: {key} of {name}: {found}")
                failed = True
    print(f"{'figure':17}{'peer':15}lamps  largest gap")
    for (key, peer), each in gaps.items():
        gap, name = max(each)
        print(f"{key:17}{peer:15}{len(each):5}  {gap:<9.2g} {name}")
    sys.exit(failed or not gaps)


if __name__ == "__main__":
    main()
