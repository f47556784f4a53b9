#pragma once

#include <optional>

#include "balmer/math/transform.hpp"
#include "balmer/model/spectrum.hpp"

namespace balmer::model {

inline constexpr double warmest_white_kelvin = 1500, coolest_white_kelvin = 25000;

/// The light that a colour temperature stands for: a black body below 4000 K, and daylight above.
Spectrum white_light_of(double kelvin);

/// The Bradford adaptation of CIE XYZ that gives the lamp the chromaticity `white` and keeps its
/// luminance. Nothing if the lamp is so saturated that it leaves one of the three cones dark.
std::optional<Transformd> white_balance(const Spectrum& lamp, Vec2d white);
std::optional<Transformd> white_balance_of_xyz(Vec3d xyz, Vec2d white);

}  // namespace balmer::model
