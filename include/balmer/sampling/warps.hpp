#pragma once

#include <cmath>

#include "balmer/math/vector.hpp"

namespace balmer {

// Maps from the unit square. Directions are about +z.

/// (cos, sin) of an angle within ±π/4, to float precision, by Taylor series.
inline Vec2f small_angle(float angle) {
    const float a2 = angle * angle;
    return {1 + a2 * (-1 / 2.0F + a2 * (1 / 24.0F + a2 * (-1 / 720.0F + a2 * (1 / 40320.0F)))),
            angle * (1 + a2 * (-1 / 6.0F +
                               a2 * (1 / 120.0F + a2 * (-1 / 5040.0F + a2 * (1 / 362880.0F)))))};
}

/// Shirley and Chiu's concentric map, which keeps strata compact. Measuring the angle from the
/// quadrant's diagonal needs no branch.
inline Vec2f sample_disc(Vec2f u) {
    const float a = 2 * u.x - 1;
    const float b = 2 * u.y - 1;
    const float radius = std::max(std::abs(a), std::abs(b));
    const Vec2f turn = small_angle(pi / 4 * (std::abs(b) - std::abs(a)) / (radius + 1e-30F)) *
                       (radius / std::numbers::sqrt2_v<float>);
    return {std::copysign(turn.x - turn.y, a), std::copysign(turn.x + turn.y, b)};
}

/// The density is z / π, and z is never zero.
inline Vec3f sample_cosine_hemisphere(Vec2f u) {
    const Vec2f disc = sample_disc(u);
    return {disc.x, disc.y, std::sqrt(std::max(1 - square(disc.x) - square(disc.y), 1e-8F))};
}

/// Uniform over the cap of the unit sphere that is `height` deep: 1 - cos of its half angle, which
/// stays precise for narrow cones. A height of 2 is the whole sphere.
inline Vec3f sample_cap(Vec2f u, float height) {
    const Vec2f disc = sample_disc(u);
    const float drop = (square(disc.x) + square(disc.y)) * height;
    const float stretch = safe_sqrt(height * (2 - drop));
    return {disc.x * stretch, disc.y * stretch, 1 - drop};
}

inline float cap_pdf(float height) { return 1 / (2 * pi * height); }

/// The height of the cap whose half angle has this squared sine.
inline float cap_height(float sine_squared) {
    return sine_squared / (1 + safe_sqrt(1 - sine_squared));
}

inline float cap_height_of_degrees(double half_angle) {
    return static_cast<float>(2 * square(std::sin(radians(half_angle) / 2)));
}

/// The weights of a triangle's second and third corners (Heitz 2019, "A Low-Distortion Map Between
/// Triangle and Square").
inline Vec2f sample_triangle(Vec2f u) {
    const float shift = std::min(u.x, u.y) / 2;
    return {u.x - shift, u.y - shift};
}

}  // namespace balmer
