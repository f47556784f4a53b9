#pragma once

#include "balmer/model/emission.hpp"
#include "balmer/spectrum/cie.hpp"

namespace balmer::import::radiance {

/// Radiance's watts are those of an even spectrum from 380 to 780 nm.
inline constexpr double lumens_per_watt = 179;

inline constexpr Transformd xyz_from_radiance =
    xyz_from_rgb({{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}, {1.0 / 3, 1.0 / 3}});

/// Scaling X and Z turns Radiance's white into D65, and keeps the weights of its luminance.
inline constexpr Transformd rec709_from_radiance =
    rec709_from_xyz * scaling(xyz_from_rec709.vector({1, 1, 1})) * xyz_from_radiance;

inline bool is_grey(Vec3d rgb) { return rgb.x == rgb.y && rgb.y == rgb.z; }

inline model::Spectrum reflectance_of(Vec3d rgb) {
    if (is_grey(rgb)) return model::ConstantSpectrum{std::clamp(rgb.x, 0.0, 1.0)};
    return model::rgb_reflectance(rec709_from_radiance.vector(rgb));
}

/// A radiance becomes a luminance, an irradiance lux, and a flux lumens.
inline model::Emission emission_of(Vec3d rgb, model::Unit unit, const SourceLocation& where) {
    const Vec3d colour =
        is_grey(rgb) ? Vec3d{1, 1, 1} : rec709_from_radiance.vector(rgb / max_component(rgb));
    return {model::rgb_unbounded(max(colour, Vec3d{})), unit,
            lumens_per_watt * xyz_from_radiance.vector(rgb).y, where};
}

}  // namespace balmer::import::radiance
