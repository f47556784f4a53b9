#pragma once

#include <optional>

#include "balmer/model/scene.hpp"
#include "balmer/model/sun_position.hpp"

namespace balmer::model {

/// What every sky needs to know.
struct Site {
    SunPosition sun;
    Spectrum ground = ConstantSpectrum{0.2};
};

/// The CIE numbers its general skies from 1 to 15. This is the traditional overcast one.
inline constexpr int cie_overcast = 16;

/// Whether the sky is brighter round the sun, and so needs its position.
bool cie_sky_follows_sun(int number);

/// `dome` is in lux on a horizontal plane, or is the zenith's luminance. It has no sun.
Sky cie_sky(int number, const Emission& dome, const Site& site);

/// What the scene's skies and their suns give to an unobstructed horizontal plane, if it has any.
std::optional<double> open_air_lux(const Scene& scene);

}  // namespace balmer::model
