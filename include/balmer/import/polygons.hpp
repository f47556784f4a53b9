#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "balmer/math/vector.hpp"

namespace balmer::import::mesh {

using Triangle = std::array<std::uint32_t, 3>;

inline constexpr std::size_t most_face_corners = 1 << 16;
/// For vertices, and for faces.
inline constexpr std::int64_t most_elements = (std::int64_t{1} << 31) - 1;

struct AnchoredPositions {
    Vec3d anchor;
    std::vector<Vec3f> positions;
};

/// The anchor is zero unless the points lie far from the origin for their extent.
AnchoredPositions anchor_positions(std::span<const Vec3d> points);

/// A polygon's normal, as long as twice its area.
Vec3d area_vector_of(const auto& corners) {
    const auto spoke = [&](std::size_t i) {
        return cast<double>(corners[i]) - cast<double>(corners[0]);
    };
    Vec3d sum;
    for (std::size_t i = 2; i < corners.size(); ++i) sum += cross(spoke(i - 1), spoke(i));
    return sum;
}

/// Appends triangles that cover a polygon of three or more corners, and keep its winding. They
/// index `corners`. A convex polygon becomes a fan about its first corner, as in pbrt.
void triangulate(std::span<const Vec3f> corners, std::vector<Triangle>& triangles);

/// A triangle's unit normal and the angle at each corner, all zero if it has no area.
struct Facet {
    Vec3f normal;
    std::array<float, 3> angles{};
};

Facet facet_of(Vec3f a, Vec3f b, Vec3f c);

/// Zero stays zero.
Vec3f unit_or_zero(Vec3d v);

}  // namespace balmer::import::mesh
