#pragma once

#include <array>
#include <functional>
#include <vector>

#include "balmer/model/daylight.hpp"

namespace balmer::model {

// For formats that give a sky as a formula.

struct DomeTable {
    /// For `Sky::brightness`. All zero if the dome is black.
    std::vector<float> brightness;
    /// What the formula gives to a horizontal plane.
    double irradiance = 0;
};

/// `radiance` takes the sine of the altitude and the angle from the sun. Where it is negative the
/// dome is black.
DomeTable tabulate_dome(const std::function<double(double, double)>& radiance, Vec3d sun);

/// A ground that is not even is given as a second dome, upside down.
inline bool is_ground(const Light& light, Vec3d up) {
    return holds_alternative<Sky>(light.kind) && dot(light.world_from_light.at(0).z, up) < 0;
}

struct PerezFit {
    /// a to e.
    std::array<double, 5> terms{};
    double clearness = 1;
    double diffuse_lux = 0, direct_lux = 0;
};

PerezFit perez_fit(const Weather& weather, const SunPosition& sun);

}  // namespace balmer::model
