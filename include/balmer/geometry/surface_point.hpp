#pragma once

#include <cstdint>

#include "balmer/math/transform.hpp"

namespace balmer {

/// Sixteen roundings: more than a point gathers on its way through a transform and a ray test.
inline constexpr float relative_error = 0x1p-20F;

/// Where to find a point among a mesh's `VertexExtras`, which only some textures read.
struct MeshSpot {
    static constexpr std::uint32_t absent = ~std::uint32_t{0};
    std::uint32_t first_extra = absent, triangle = 0;
    Vec2f weights;
};

/// A point on a shape. Both normals are unit vectors on the side that the shape faces.
struct SurfacePoint {
    Vec3f position;
    Vec3f normal;
    Vec3f shading_normal;
    /// How far from the true surface, along the normal, a ray test may think the point is.
    float error = 0;
    /// The coordinates, and the position's derivatives by them. Zero unless asked for.
    Vec2f uv;
    Vec3f along_u, along_v;
    MeshSpot spot;

    /// The point moved clear of the surface, to the side that `direction` leaves by.
    Vec3f lifted(Vec3f direction) const {
        return position + normal * std::copysign(error, dot(normal, direction));
    }
};

/// Keeps the error above zero on a surface that passes through the origin.
inline float least_error(Vec3f position) {
    return relative_error / 8 * max_component(abs(position));
}

/// The error along `normal` of a point computed from coordinates as large as `magnitude`. Taking
/// each axis on its own keeps a vast, level floor precise.
inline float rounding_error(Vec3f position, Vec3f normal, Vec3f magnitude) {
    return relative_error * dot(abs(normal), magnitude) + least_error(position);
}

inline SurfacePoint transformed(const SurfacePoint& point, const Transformf& transform) {
    const Vec3f position = transform.point(point.position);
    const Vec3f normal = normalize(transform.normal(point.normal));
    const Transformf sizes{abs(transform.x), abs(transform.y), abs(transform.z),
                           abs(transform.origin)};
    return {.position = position,
            .normal = normal,
            .shading_normal = normalize(transform.normal(point.shading_normal)),
            .error = point.error * dot(normal, transform.vector(point.normal)) +
                     rounding_error(position, normal, sizes.point(abs(point.position))),
            .uv = point.uv,
            .along_u = transform.vector(point.along_u),
            .along_v = transform.vector(point.along_v),
            .spot = point.spot};
}

}  // namespace balmer
