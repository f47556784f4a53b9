#pragma once

#include <variant>

#include "balmer/geometry/mesh.hpp"
#include "balmer/geometry/motion.hpp"
#include "balmer/geometry/revolved.hpp"
#include "balmer/math/id.hpp"

namespace balmer {

using Shape = std::variant<Mesh, Id<Revolved>>;
static_assert(is_core_variant<Shape>);

/// What shapes and motions refer to.
struct Geometry {
    MeshArrays meshes;
    Table<Revolved> revolved;
    std::span<const Transformf> motion_keys;
};

/// A place on a shape.
struct ShapeLocation {
    std::uint32_t triangle = 0;
    /// On a mesh, x and y weigh the second and third corners. Otherwise, the point in object space.
    Vec3f coordinates;
};

/// In the space of the shape's object.
inline SurfacePoint point_on(const Geometry& geometry, const Shape& shape,
                             const ShapeLocation& location, bool with_coordinates) {
    const Vec3f& at = location.coordinates;
    return match(
        shape,
        [&](const Mesh& mesh) {
            return point_on(geometry.meshes, mesh, location.triangle, {at.x, at.y},
                            with_coordinates);
        },
        [&](Id<Revolved> id) { return point_on(geometry.revolved[id], at, with_coordinates); });
}

}  // namespace balmer
