#pragma once

#include <array>
#include <string>
#include <vector>

#include "balmer/model/emission.hpp"

namespace balmer::model {

inline constexpr double sun_diameter_degrees = 0.533;

/// A value at each of `sky_wavelengths_nm`, between which a sky's colour is blended.
using SkyBands = std::array<float, 16>;
inline constexpr SkyBands sky_wavelengths_nm{300, 312, 330, 370, 410, 450,  490,  530,
                                             570, 610, 660, 730, 860, 1100, 1600, 2500};

/// A dome, a sun and a ground, with +x east, +y north and +z up. balmer/model/daylight.hpp makes
/// them.
struct Sky {
    /// For reports, such as "CIE overcast sky".
    std::string name;
    /// Towards the sun, even when it has set.
    Vec3d sun_direction{0, 0, 1};
    /// In lux: the dome's on an open horizontal plane, and the sun's square on.
    Emission dome, sun;
    /// The radiance over the dome's irradiance, at the nodes of balmer/light/dome.hpp.
    std::vector<float> brightness;
    /// The same in each band, if the colour varies. `brightness` then only guides sampling.
    std::vector<SkyBands> colours;
    /// The reflectance of a matte, unshaded ground, which fills the view below the horizon.
    Spectrum ground;

    double horizontal_sun_lux() const { return sun.amount * std::max(sun_direction.z, 0.0); }
};

}  // namespace balmer::model
