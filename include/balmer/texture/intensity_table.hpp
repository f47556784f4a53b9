#pragma once

#include <algorithm>
#include <span>

#include "balmer/math/vector.hpp"

namespace balmer {

// A luminaire's own space has it hanging at the origin and shining down, along -z. In degrees,
// gamma is the angle from there, and C runs anticlockwise from +x to +y.

inline Vec3d photometric_direction(double c_degrees, double gamma_degrees) {
    const double sine = std::sin(radians(gamma_degrees));
    return {sine * std::cos(radians(c_degrees)), sine * std::sin(radians(c_degrees)),
            -std::cos(radians(gamma_degrees))};
}

/// C, from 0 to 360, and gamma.
inline Vec2f photometric_angles(Vec3f direction) {
    const float c = std::atan2(direction.y, direction.x) * (180 / pi);
    const float across = std::sqrt(square(direction.x) + square(direction.y));
    return {c < 0 ? c + 360 : c, std::atan2(across, -direction.z) * (180 / pi)};
}

/// The two entries of a table that a value lies between, and how far it is towards the second.
struct Bracket {
    std::size_t first = 0, second = 0;
    float share = 0;

    /// There are at least two knots, which rise. Past their ends the share leaves [0, 1].
    static Bracket among(std::span<const float> knots, float value) {
        std::size_t index = 0;
        for (std::size_t count = knots.size() - 1; count > 1; count -= count / 2)
            index += knots[index + count / 2] <= value ? count / 2 : 0;
        return {index, index + 1, (value - knots[index]) / (knots[index + 1] - knots[index])};
    }

    bool is_inside() const { return share >= 0 && share <= 1; }
    float of(std::span<const float> values) const {
        return mix(values[first], values[second], share);
    }
};

/// Intensities that are linear in both angles between their entries.
struct IntensityTable {
    /// They rise within [0, 360), and the last plane's neighbour is the first.
    std::span<const float> c_degrees;
    /// At least two, which rise. There is no light past their ends.
    std::span<const float> gamma_degrees;
    /// Plane by plane.
    std::span<const float> values;

    std::span<const float> plane(std::size_t index) const {
        return values.subspan(index * gamma_degrees.size(), gamma_degrees.size());
    }

    Bracket planes_about(float c) const {
        const float first = c_degrees.front();
        const float last = c_degrees.back();
        if (c >= first && c < last) return Bracket::among(c_degrees, c);
        return {c_degrees.size() - 1, 0, (c - last + (c < first ? 360 : 0)) / (first + 360 - last)};
    }

    float at(Vec2f angles) const {
        const Bracket gamma = Bracket::among(gamma_degrees, angles.y);
        if (!gamma.is_inside()) return 0;
        const Bracket c = planes_about(angles.x);
        return mix(gamma.of(plane(c.first)), gamma.of(plane(c.second)), c.share);
    }
};

}  // namespace balmer
