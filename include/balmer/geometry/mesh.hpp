#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "balmer/geometry/surface_point.hpp"
#include "balmer/math/bounds.hpp"

namespace balmer {

using TriangleIndices = std::array<std::uint32_t, 3>;

/// What every hit on a triangle would otherwise work out again.
struct Facet {
    Vec3f normal;
    float error = 0;
};

/// The vertices and triangles of all meshes.
struct MeshArrays {
    std::span<const Vec3f> positions, normals;
    std::span<const Vec2f> uvs;
    std::span<const TriangleIndices> triangles;
    std::span<const Facet> facets;
};

/// Where a mesh lies in the arrays. Its triangles count vertices from its own first. A triangle
/// faces the side from which it runs anticlockwise, and `prepare` orders it to suit its normals.
struct Mesh {
    static constexpr std::uint32_t absent = ~std::uint32_t{0};
    std::uint32_t first_position = 0, vertex_count = 0;
    std::uint32_t first_normal = absent;
    /// Present only if the material or a pass needs coordinates.
    std::uint32_t first_uv = absent;
    std::uint32_t first_triangle = 0, triangle_count = 0;
    /// Present only if the material reads them.
    std::uint32_t first_extra = MeshSpot::absent;
};

template <class Value>
struct Corners {
    Value a, b, c;

    static Corners of(std::span<const Value> values, std::uint32_t first,
                      const TriangleIndices& indices) {
        return {values[first + indices[0]], values[first + indices[1]], values[first + indices[2]]};
    }

    /// `weights` are those of the second and third corners.
    Value at(Vec2f weights) const { return a + (b - a) * weights.x + (c - a) * weights.y; }
};

using Triangle = Corners<Vec3f>;

/// Along the normal, and twice as long as the area.
inline Vec3f area_vector(const Triangle& t) { return cross(t.b - t.a, t.c - t.a); }

inline Bounds bounds_of(const Triangle& t) {
    return {min(t.a, min(t.b, t.c)), max(t.a, max(t.b, t.c))};
}

inline Triangle triangle_of(const MeshArrays& arrays, const Mesh& mesh, std::uint32_t index) {
    return Triangle::of(arrays.positions, mesh.first_position,
                        arrays.triangles[mesh.first_triangle + index]);
}

inline Facet facet_of(const Triangle& t) {
    // Doubles, because the square of a small triangle's area can underflow a float.
    const Vec3d area = cross(cast<double>(t.b - t.a), cast<double>(t.c - t.a));
    if (area == Vec3d{}) return {{0, 0, 1}};
    const double inverse_length = 1 / length(area);
    const Vec3f normal = cast<float>(area * inverse_length);

    // A sliver's normal suffers cancellation, which tilts the plane that rays are tested against.
    const Vec3f e = abs(t.b - t.a);
    const Vec3f f = abs(t.c - t.a);
    const Vec3f products{e.y * f.z + e.z * f.y, e.z * f.x + e.x * f.z, e.x * f.y + e.y * f.x};
    const auto tilt = static_cast<float>(dot(products, max(e, f)) * inverse_length / 8);
    const Vec3f magnitude = max(abs(t.a), max(abs(t.b), abs(t.c)));
    return {normal, relative_error * (dot(abs(normal), magnitude) + tilt)};
}

/// A flat-shaded point without coordinates.
inline SurfacePoint point_on(const Triangle& t, const Facet& facet, Vec2f weights) {
    const Vec3f position = t.at(weights);
    return {position, facet.normal, facet.normal, facet.error + least_error(position)};
}

inline void add_coordinates(SurfacePoint& point, const Triangle& t, const Corners<Vec2f>& uvs,
                            Vec2f weights) {
    point.uv = uvs.at(weights);
    const Vec2f to_b = uvs.b - uvs.a;
    const Vec2f to_c = uvs.c - uvs.a;
    const float determinant = to_b.x * to_c.y - to_b.y * to_c.x;
    if (!std::isnormal(determinant)) return;
    point.along_u = ((t.b - t.a) * to_c.y - (t.c - t.a) * to_b.y) / determinant;
    point.along_v = ((t.c - t.a) * to_b.x - (t.b - t.a) * to_c.x) / determinant;
}

inline SurfacePoint point_on(const MeshArrays& arrays, const Mesh& mesh, std::uint32_t index,
                             Vec2f weights, bool with_coordinates) {
    const TriangleIndices& indices = arrays.triangles[mesh.first_triangle + index];
    const Triangle triangle = Triangle::of(arrays.positions, mesh.first_position, indices);
    SurfacePoint point = point_on(triangle, arrays.facets[mesh.first_triangle + index], weights);
    if (mesh.first_normal != Mesh::absent) {
        const Vec3f normal = Triangle::of(arrays.normals, mesh.first_normal, indices).at(weights);
        if (length_squared(normal) > 1e-12F) {
            point.shading_normal = facing(normalize(normal), point.normal);
        }
    }
    if (!with_coordinates) return point;
    point.spot = {mesh.first_extra, mesh.first_triangle + index, weights};
    if (mesh.first_uv != Mesh::absent) {
        add_coordinates(point, triangle, Corners<Vec2f>::of(arrays.uvs, mesh.first_uv, indices),
                        weights);
    }
    return point;
}

/// What few meshes have at their vertices. The defaults stand in on all other surfaces.
struct VertexExtras {
    Vec3f colour{1, 1, 1};
    float alpha = 1;
    Vec2f second_uv;
};

struct ExtraArrays {
    std::span<const VertexExtras> vertices;
    std::span<const TriangleIndices> triangles;

    VertexExtras at(const MeshSpot* spot) const {
        if (spot == nullptr || spot->first_extra == MeshSpot::absent) return {};
        const auto corners =
            Corners<VertexExtras>::of(vertices, spot->first_extra, triangles[spot->triangle]);
        const auto blend = [&]<class Value>(Value VertexExtras::* part) {
            return Corners<Value>{corners.a.*part, corners.b.*part, corners.c.*part}.at(
                spot->weights);
        };
        return {blend(&VertexExtras::colour), blend(&VertexExtras::alpha),
                blend(&VertexExtras::second_uv)};
    }
};

}  // namespace balmer
