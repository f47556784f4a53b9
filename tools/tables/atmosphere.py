"""The sun's spectrum and the air's absorption bands, from the pvlib package."""

from importlib import import_module

from tables.cpp import comment, numbers


def atmosphere() -> str:
    pvlib = import_module("pvlib")
    package = f"pvlib {pvlib.__version__}"
    sun = pvlib.spectrum.get_reference_spectra()["extraterrestrial"].loc[:2500]
    # The package has no public name for this table.
    bands = vars(import_module("pvlib.spectrum.spectrl2"))["_SPECTRL2_COEFFS"]
    bands = bands[bands["wavelength"] <= 2500]
    return (
        comment(f"The sun's W/(m² nm) above the air at 1 AU, by ASTM G173-03, from {package}.")
        + numbers("solar_nm", sun.index)
        + numbers("solar_irradiance", sun)
        + comment(
            "Absorption by water vapour and ozone, per cm, and by oxygen and carbon dioxide: Bird "
            f"and Riordan 1984, SERI/TR-215-2436, from {package}."
        )
        + numbers("absorption_nm", bands["wavelength"])
        + numbers("water_absorption", bands["water_vapor_absorption"])
        + numbers("ozone_absorption", bands["ozone_absorption"])
        + numbers("mixed_gas_absorption", bands["mixed_absorption"])
    )
