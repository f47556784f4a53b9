#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "balmer/spectrum/adaptation.hpp"
#include "balmer/spectrum/cie.hpp"

namespace balmer::image {

/// A linear space in which a file may hold its colours.
struct ColourSpace {
    std::string_view name;
    /// As the Color Interop Forum names it.
    std::string_view interop_id;
    /// None for a camera's own channels, which are written as they are.
    std::optional<Chromaticities> chromaticities;
};

inline constexpr Vec2d aces_white{0.32168, 0.33767};

/// How OpenEXR marks CIE XYZ.
inline constexpr Chromaticities xyz_axes{{1, 0}, {0, 1}, {0, 0}, {1.0 / 3, 1.0 / 3}};

inline constexpr std::array<ColourSpace, 7> colour_spaces{{
    {"rec709", "lin_rec709_scene", rec709},
    {"acescg", "lin_ap1_scene", {{{0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, aces_white}}},
    {"aces2065-1", "lin_ap0_scene", {{{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, aces_white}}},
    {"rec2020",
     "lin_rec2020_scene",
     {{{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, rec709.white}}},
    {"p3", "lin_p3d65_scene", {{{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, rec709.white}}},
    {"xyz", "lin_ciexyzd65_scene", xyz_axes},
    {"raw", "unknown", std::nullopt},
}};

/// It must be in the list.
constexpr const ColourSpace& colour_space_named(std::string_view name) {
    return *std::ranges::find(colour_spaces, name, &ColourSpace::name);
}

/// Greys stay grey, by Bradford adaptation, except that XYZ is left as it was measured.
constexpr Transformd space_from_rec709(const ColourSpace& space) {
    if (!space.chromaticities || space.name == "rec709") return {};
    if (space.name == "xyz") return xyz_from_rec709;
    return inverse(xyz_from_rgb(*space.chromaticities)) *
           adaptation(xyz_of_chromaticity(rec709.white),
                      xyz_of_chromaticity(space.chromaticities->white)) *
           xyz_from_rec709;
}

}  // namespace balmer::image
