#pragma once

#include <cmath>
#include <cstdint>

#include "balmer/sampling/warps.hpp"

namespace balmer {

/// How a picture covers the sphere of directions. Positions run from (0, 0) at its top left.
enum class SphereLayout : std::uint8_t {
    /// The top row is +z, the middle column is +x, and +y lies to the left of it.
    latitude_longitude,
    /// Clarberg's square equal-area octahedral map, as pbrt-v4 stores it.
    equal_area,
};

inline Vec3f direction_at(SphereLayout layout, Vec2f position) {
    if (layout == SphereLayout::latitude_longitude) {
        const float azimuth = (0.5F - position.x) * 2 * pi;
        const float sine = std::sin(position.y * pi);
        return {sine * std::cos(azimuth), sine * std::sin(azimuth), std::cos(position.y * pi)};
    }
    const Vec2f p = position * 2 - Vec2f{1, 1};
    const float height = 1 - std::abs(p.x) - std::abs(p.y);
    const float radius = 1 - std::abs(height);
    // The angle from the quadrant's diagonal.
    const Vec2f turn =
        small_angle(radius > 0 ? pi / 4 * (std::abs(p.y) - std::abs(p.x)) / radius : 0);
    const float scale = radius * std::sqrt(1 - square(radius) / 2);
    return {std::copysign((turn.x - turn.y) * scale, p.x),
            std::copysign((turn.x + turn.y) * scale, p.y),
            std::copysign(1 - square(radius), height)};
}

inline Vec2f position_of(SphereLayout layout, Vec3f direction) {
    const float sine_squared = square(direction.x) + square(direction.y);
    if (layout == SphereLayout::latitude_longitude) {
        return {0.5F - std::atan2(direction.y, direction.x) / (2 * pi),
                std::atan2(std::sqrt(sine_squared), direction.z) * inv_pi};
    }
    const float radius = std::sqrt(sine_squared / (1 + std::abs(direction.z)));
    const float y = radius * std::atan2(std::abs(direction.y), std::abs(direction.x)) * 2 * inv_pi;
    const Vec2f p = direction.z >= 0 ? Vec2f{radius - y, y} : Vec2f{1 - y, 1 - radius + y};
    return {(std::copysign(p.x, direction.x) + 1) / 2, (std::copysign(p.y, direction.y) + 1) / 2};
}

/// Solid angle per unit of the picture's area.
inline float solid_angle_density(SphereLayout layout, Vec3f direction) {
    if (layout == SphereLayout::equal_area) return 4 * pi;
    return 2 * pi * pi * std::sqrt(square(direction.x) + square(direction.y));
}

}  // namespace balmer
