#pragma once

#include <functional>
#include <vector>

#include "balmer/light/dome.hpp"

namespace balmer::model {

/// What a table of radiances gives to a horizontal plane. Integrating the look-ups themselves makes
/// a sky give the lux that it states.
template <class Node>
Node horizontal_irradiance(std::span<const Node> nodes, Vec3d sun) {
    constexpr int steps = 192;
    // One side of the sun's meridian stands for both.
    const Vec3f turned_sun = cast<float>(Vec3d{std::hypot(sun.x, sun.y), 0, sun.z});
    Node total = 0.0F;
    for (int y = 0; y < steps; ++y) {
        Node row = 0.0F;
        for (int x = 0; x < steps; ++x) {
            const auto point = HemispherePoint::at({(x + 0.5F) / (2 * steps), (y + 0.5F) / steps});
            row += look_up_dome(nodes, turned_sun, point.direction) * point.solid_angle;
        }
        total += row * ((y + 0.5F) / steps);
    }
    return total / (steps * steps);
}

/// How the CIE's and Perez's skies vary with height.
struct Gradation {
    double a, b;
    double operator()(double height) const { return 1 + a * std::exp(b / std::max(height, 1e-9)); }
};

/// The table of a sky that is a function of height times a function of the angle from the sun,
/// scaled to give an irradiance of 1. Where either is negative the sky is black.
std::vector<float> separable_dome(const std::function<double(double)>& gradation,
                                  const std::function<double(double)>& indicatrix, Vec3d sun);

}  // namespace balmer::model
