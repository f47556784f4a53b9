#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "balmer/math/vector.hpp"
#include "balmer/study/light_spectrum.hpp"

/// Everything here may be called from many threads at once.
namespace balmer::study {

/// The five responses of CIE S 026, in the order of `Quantities::edi`.
inline constexpr std::array<std::string_view, 5> alpha_opic_names{
    "s_cone_opic", "m_cone_opic", "l_cone_opic", "rhodopic", "melanopic"};
inline constexpr std::size_t melanopic = 4;

/// The figures that are in proportion to the light.
struct Quantities {
    double lux = 0;
    /// W/m², over the spectrum's whole range.
    double irradiance = 0;
    /// µmol/(m² s), from 400 to 700 nm.
    double ppfd = 0;
    /// Equivalent daylight illuminances, in lux.
    std::array<double, alpha_opic_names.size()> edi{};
    /// CIE 1931, with Y in lux.
    Vec3d xyz;
};

Quantities quantities_of(const LightSpectrum& light);

/// What a reflectance or a transmittance leaves of 1 lx of D65.
Quantities daylight_after(const model::Spectrum& factor);

/// The daylight efficacy ratio of one response: its EDI per lux. None in the dark.
std::optional<double> daylight_efficacy_ratio(const Quantities& light, std::size_t response);

/// CIE 1931 xy. None in the dark.
std::optional<Vec2d> chromaticity(Vec3d xyz);

/// The nearest Planckian radiator in CIE 1960 uv, and the distance from it: positive towards green.
struct ColourTemperature {
    double cct = 0, duv = 0;
};

/// None if the light is not white: further than 0.05 from the radiators of 1000 to 100,000 K.
std::optional<ColourTemperature> colour_temperature(Vec3d xyz);

/// Ra and R9 of CIE 13.3; Rf and Rg of IES TM-30.
struct ColourRendering {
    double ra = 0, r9 = 0, rf = 0, rg = 0;
};

/// `cct` is the light's own. None above 25,000 K, where the reference daylight ends.
std::optional<ColourRendering> colour_rendering(const LightSpectrum& light, double cct);

/// All of the above.
struct Metrics : Quantities {
    std::optional<Vec2d> xy;
    std::optional<ColourTemperature> temperature;
    std::optional<ColourRendering> rendering;
};

Metrics metrics_of(const LightSpectrum& light);

}  // namespace balmer::study
