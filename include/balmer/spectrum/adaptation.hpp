#pragma once

#include "balmer/math/transform.hpp"

namespace balmer {

/// Lam's Bradford matrix, of 1985.
inline constexpr Transformd cones_from_xyz{
    {0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}};

/// With Y = 1.
constexpr Vec3d xyz_of_chromaticity(Vec2d xy) { return Vec3d{xy.x, xy.y, 1 - xy.x - xy.y} / xy.y; }

/// The map of CIE XYZ that takes one white to another, by scaling the Bradford cones.
constexpr Transformd adaptation(Vec3d from_xyz, Vec3d to_xyz) {
    const Vec3d from = cones_from_xyz.vector(from_xyz);
    const Vec3d to = cones_from_xyz.vector(to_xyz);
    return inverse(cones_from_xyz) * scaling({to.x / from.x, to.y / from.y, to.z / from.z}) *
           cones_from_xyz;
}

}  // namespace balmer
