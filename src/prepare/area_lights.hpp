#pragma once

#include <span>
#include <vector>

#include "balmer/light/lights.hpp"

namespace balmer {

/// The area of each triangle of a mesh, or of a round shape as a whole.
std::vector<double> areas_of(const Shape& shape, const Geometry& geometry);

struct SizedLight {
    LocalLight light;
    /// Zero if another light stands for it.
    double area = 0;
};

/// A light for each of the shape's areas, in the form that is best to sample.
std::vector<SizedLight> area_lights_of(AreaLight light, std::span<const double> areas,
                                       const Geometry& geometry);

}  // namespace balmer
