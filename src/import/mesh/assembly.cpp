// Building a mesh from points and faces.

#include "balmer/import/mesh.hpp"
#include "balmer/import/polygons.hpp"
#include "balmer/model/extent.hpp"

namespace balmer::import {

mesh::AnchoredPositions mesh::anchor_positions(std::span<const Vec3d> points) {
    if (points.empty()) return {};
    model::Extent extent;
    for (const Vec3d point : points) extent.add(point);
    // Nearer than this, floats lose under four bits of the mesh's detail.
    constexpr double far_in_extents = 8;
    const bool far =
        max_component(abs(extent.centre())) > far_in_extents * max_component(extent.size());

    AnchoredPositions result{far ? extent.centre() : Vec3d{}};
    result.positions.reserve(points.size());
    for (const Vec3d point : points) result.positions.push_back(cast<float>(point - result.anchor));
    return result;
}

void add_face(model::Mesh& mesh, Vec3d corner, Vec3d u, Vec3d v) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec2f uv : {Vec2f{0, 0}, Vec2f{1, 0}, Vec2f{1, 1}, Vec2f{0, 1}}) {
        mesh.positions.push_back(cast<float>(corner + u * uv.x + v * uv.y));
        mesh.uvs.push_back(uv);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

}  // namespace balmer::import
