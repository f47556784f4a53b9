#include "shape_builder.hpp"

#include <utility>

#include <fmt/core.h>

namespace balmer {
namespace {

template <class T>
std::uint32_t count_of(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// Gives every triangle the coordinates (0, 0), (1, 0), (1, 1).
model::Mesh with_default_uvs(const model::Mesh& mesh) {
    model::Mesh result{.anchor = mesh.anchor};
    for (const TriangleIndices& triangle : mesh.triangles) {
        const std::uint32_t first = count_of(result.positions);
        result.triangles.push_back({first, first + 1, first + 2});
        result.uvs.insert(result.uvs.end(), {{0, 0}, {1, 0}, {1, 1}});
        for (const std::uint32_t index : triangle) {
            result.positions.push_back(mesh.positions[index]);
            if (!mesh.normals.empty()) result.normals.push_back(mesh.normals[index]);
        }
    }
    return result;
}

bool opposes_its_normals(const model::Mesh& mesh, const TriangleIndices& triangle) {
    if (mesh.normals.empty()) return false;
    const Triangle normals = Triangle::of(mesh.normals, 0, triangle);
    return dot(area_vector(Triangle::of(mesh.positions, 0, triangle)),
               normals.a + normals.b + normals.c) < 0;
}

/// Whether the vertex normals differ from the facets' own, and so are worth interpolating.
bool is_smooth(const model::Mesh& mesh) {
    if (mesh.normals.empty()) return false;
    return std::ranges::any_of(mesh.triangles, [&](const TriangleIndices& triangle) {
        const Vec3d area = cast<double>(area_vector(Triangle::of(mesh.positions, 0, triangle)));
        return std::ranges::any_of(triangle, [&](std::uint32_t index) {
            const Vec3d normal = cast<double>(mesh.normals[index]);
            return length_squared(cross(area, normal)) > 1e-10 * square(dot(area, normal));
        });
    });
}

void add_normals(SceneArrays& arrays, std::span<const Vec3f> normals, const Transformd& place) {
    for (const Vec3f normal : normals) {
        const Vec3d turned = place.normal(cast<double>(normal));
        arrays.normals.push_back(turned == Vec3d{} ? Vec3f{} : cast<float>(normalize(turned)));
    }
}

PlacedShape add_mesh(SceneArrays& arrays, const model::Mesh& source, const Transformd& place,
                     bool flipped, bool needs_coordinates) {
    if (needs_coordinates && source.uvs.empty()) {
        return add_mesh(arrays, with_default_uvs(source), place, flipped, true);
    }
    Mesh mesh{.first_position = count_of(arrays.positions),
              .vertex_count = count_of(source.positions),
              .first_triangle = count_of(arrays.triangles),
              .triangle_count = count_of(source.triangles)};
    Bounds bounds;
    const Transformd anchored = place * translation(source.anchor);
    arrays.positions.resize(arrays.positions.size() + mesh.vertex_count);
    for (std::uint32_t i = 0; i < mesh.vertex_count; ++i) {
        const Vec3f position = cast<float>(anchored.point(cast<double>(source.positions[i])));
        arrays.positions[mesh.first_position + i] = position;
        bounds.add(position);
    }
    if (is_smooth(source)) {
        mesh.first_normal = count_of(arrays.normals);
        add_normals(arrays, source.normals, place);
    }
    if (needs_coordinates) {
        mesh.first_uv = count_of(arrays.uvs);
        arrays.uvs.insert(arrays.uvs.end(), source.uvs.begin(), source.uvs.end());
    }
    const bool reversed = flipped != (place.determinant() < 0);
    arrays.triangles.insert(arrays.triangles.end(), source.triangles.begin(),
                            source.triangles.end());
    arrays.facets.resize(arrays.triangles.size());
    for (std::size_t i = mesh.first_triangle; i < arrays.triangles.size(); ++i) {
        TriangleIndices& triangle = arrays.triangles[i];
        if (reversed != opposes_its_normals(source, triangle)) std::swap(triangle[1], triangle[2]);
        arrays.facets[i] = facet_of(Triangle::of(arrays.positions, mesh.first_position, triangle));
    }
    return {mesh, bounds};
}

}  // namespace

std::optional<PlacedShape> add_shape(SceneArrays& arrays, const model::Object& object,
                                     const Transformd& space_from_object, bool needs_coordinates) {
    using Result = std::optional<PlacedShape>;
    const auto revolve = [&](const Profile& profile, double sweep_degrees) -> Result {
        const Revolved shape{profile, static_cast<float>(sweep_degrees / 360), object.flipped,
                             space_from_object, inverse(space_from_object)};
        return PlacedShape{append(arrays.revolved, shape), bounds_of(shape)};
    };
    const Result placed = match(
        object.shape,
        [&](const model::Sphere& sphere) {
            return revolve(
                Sphere{static_cast<float>(sphere.z_min), static_cast<float>(sphere.z_max)},
                sphere.sweep_degrees);
        },
        [&](const model::Disc& disc) {
            return revolve(Disc{static_cast<float>(disc.inner_radius)}, disc.sweep_degrees);
        },
        [&](const model::Cylinder& cylinder) {
            return revolve(Cylinder{}, cylinder.sweep_degrees);
        },
        [&](const std::shared_ptr<const model::Mesh>& mesh) -> Result {
            if (mesh->triangles.empty()) return std::nullopt;
            return add_mesh(arrays, *mesh, space_from_object, object.flipped, needs_coordinates);
        });
    if (placed) check_reach(placed->bounds, object.where);
    if (std::max(arrays.positions.size(), arrays.triangles.size()) >= Mesh::absent) {
        throw InputError(object.where,
                         "the scene has over 4 billion vertices or triangles; use instances");
    }
    return placed;
}

void check_reach(const Bounds& bounds, const SourceLocation& where) {
    // Areas of this size can still be squared in a float.
    constexpr float furthest = 1e9F;
    if (!bounds.empty() &&
        !(max_component(max(abs(bounds.lower), abs(bounds.upper))) <= furthest)) {
        throw InputError(
            where, fmt::format("this reaches more than {:g} units from the camera", furthest));
    }
}

}  // namespace balmer
