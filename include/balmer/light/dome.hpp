#pragma once

#include <span>

#include "balmer/math/vector.hpp"

namespace balmer {

// A sky that is symmetric about the sun's meridian depends only on a direction's height and on its
// angle from the sun, so those are the axes of its table. Columns follow √tan(angle / 4) and rows
// √height: they crowd round the sun and at the horizon, and a look-up needs no trigonometry.
// Directions have +z as their zenith.

inline constexpr Vec2i dome_size{96, 64};

/// Blends the nodes round a direction that is not below the horizon.
template <class Node>
Node look_up_dome(std::span<const Node> nodes, Vec3f sun, Vec3f direction) {
    const float x =
        std::sqrt(length(direction - sun) / (2 + length(direction + sun))) * (dome_size.x - 1);
    const float y = safe_sqrt(direction.z) * (dome_size.y - 1);
    const int column = std::clamp(static_cast<int>(x), 0, dome_size.x - 2);
    const int row = std::clamp(static_cast<int>(y), 0, dome_size.y - 2);
    const Node* low = &nodes[row * dome_size.x + column];
    const Node* high = low + dome_size.x;
    const float across = std::min(x - column, 1.0F);
    return mix(mix(low[0], low[1], across), mix(high[0], high[1], across), std::min(y - row, 1.0F));
}

/// In radians from the sun.
inline double dome_column_angle(int column) {
    return 4 * std::atan(square(column / (dome_size.x - 1.0)));
}

/// The sine of the altitude.
inline double dome_row_height(int row) { return square(row / (dome_size.y - 1.0)); }

/// A direction above the horizon and its place in the unit square. y is the height, and x runs once
/// round the diamond |x| + |y| = 1, which stands in for the azimuth.
struct HemispherePoint {
    Vec3f direction;
    Vec2f position;
    /// Solid angle per unit of the square's area.
    float solid_angle = 0;

    static HemispherePoint at(Vec2f position) {
        const float turn = 4 * position.x - 2;
        const float x = 1 - std::abs(turn);
        const float y = std::copysign(1 - std::abs(x), turn);
        const float inverse = 1 / (square(x) + square(y));
        const float scale = safe_sqrt((1 - square(position.y)) * inverse);
        return {{x * scale, y * scale, position.y}, position, 4 * inverse};
    }

    static HemispherePoint towards(Vec3f direction) {
        const float x = direction.x / (std::abs(direction.x) + std::abs(direction.y) + 1e-30F);
        return {direction,
                {0.5F + std::copysign(1 - x, direction.y) / 4, direction.z},
                4 / (square(x) + square(1 - std::abs(x)))};
    }
};

}  // namespace balmer
