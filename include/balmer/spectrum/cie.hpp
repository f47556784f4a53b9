#pragma once

#include "balmer/math/transform.hpp"
#include "balmer/math/vector.hpp"

namespace balmer {

/// The range over which the CIE defines its observer.
inline constexpr double visible_from_nm = 360;
inline constexpr double visible_to_nm = 830;

/// The luminous efficacy of light where the observer's y is 1.
inline constexpr double lumens_per_watt = 683.002;

/// The CIE 1931 2° observer: linear between its points at each nm, and 0 outside them.
Vec3d cie_xyz(double wavelength_nm);

/// The points at which the CIE tabulates daylight.
inline constexpr double daylight_from_nm = 300;
inline constexpr double daylight_to_nm = 830;
inline constexpr double daylight_step_nm = 5;

/// CIE illuminant D65, which is 100 at 560 nm: linear between its points, and 0 outside them.
double cie_d65(double wavelength_nm);

/// The CIE xy of an RGB space's primaries and white.
struct Chromaticities {
    Vec2d red, green, blue, white;
};

/// The matrix that takes RGB (1, 1, 1) to the space's white, with Y = 1.
constexpr Transformd xyz_from_rgb(const Chromaticities& space) {
    const auto xyz = [](Vec2d xy) { return Vec3d{xy.x, xy.y, 1 - xy.x - xy.y}; };
    const Transformd primaries{xyz(space.red), xyz(space.green), xyz(space.blue)};
    return primaries * scaling(inverse(primaries).vector(xyz(space.white) / space.white.y));
}

inline constexpr Chromaticities rec709{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, {0.3127, 0.3290}};
inline constexpr Transformd xyz_from_rec709 = xyz_from_rgb(rec709);
inline constexpr Transformd rec709_from_xyz = inverse(xyz_from_rec709);

}  // namespace balmer
