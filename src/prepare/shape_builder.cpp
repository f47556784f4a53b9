#include "shape_builder.hpp"

#include <utility>

#include <fmt/core.h>
#include <tbb/parallel_for.h>

namespace balmer {
namespace {

/// Areas of this size can still be squared in a float.
constexpr float furthest_reach = 1e9F;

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

/// Returns where they begin.
std::uint32_t add_extras(SceneArrays& arrays, const model::Mesh& mesh) {
    if (mesh.colours.empty() && mesh.alphas.empty() && mesh.second_uvs.empty())
        return MeshSpot::absent;
    const std::uint32_t first = count_of(arrays.vertex_extras);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        VertexExtras& extras = arrays.vertex_extras.emplace_back();
        if (!mesh.colours.empty()) extras.colour = mesh.colours[i];
        if (!mesh.alphas.empty()) extras.alpha = mesh.alphas[i];
        if (!mesh.second_uvs.empty()) extras.second_uv = mesh.second_uvs[i];
    }
    return first;
}

PlacedShape add_mesh(SceneArrays& arrays, const model::Mesh& source, const Transformd& place,
                     bool flipped, ShapeOptions options) {
    if (options.needs_coordinates && source.uvs.empty()) {
        return add_mesh(arrays, with_default_uvs(source), place, flipped, options);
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
    if (options.needs_coordinates || (options.keeps_coordinates && !source.uvs.empty())) {
        mesh.first_uv = count_of(arrays.uvs);
        arrays.uvs.insert(arrays.uvs.end(), source.uvs.begin(), source.uvs.end());
    }
    if (options.needs_extras) mesh.first_extra = add_extras(arrays, source);
    const bool reversed = flipped != (place.determinant() < 0);
    arrays.triangles.insert(arrays.triangles.end(), source.triangles.begin(),
                            source.triangles.end());
    const std::span<TriangleIndices> triangles =
        std::span(arrays.triangles).subspan(mesh.first_triangle);
    for (TriangleIndices& triangle : triangles) {
        if (reversed != opposes_its_normals(source, triangle)) std::swap(triangle[1], triangle[2]);
    }
    const std::span<Vec3f> positions = std::span(arrays.positions).subspan(mesh.first_position);
    if (options.swelling.steps > 0) swell(positions, triangles, bounds, options.swelling);
    arrays.facets.resize(arrays.triangles.size());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, triangles.size(), 4096),
                      [&](const auto& range) {
                          for (std::size_t i = range.begin(); i < range.end(); ++i) {
                              arrays.facets[mesh.first_triangle + i] =
                                  facet_of(Triangle::of(positions, 0, triangles[i]));
                          }
                      });
    return {mesh, bounds};
}

}  // namespace

std::optional<PlacedShape> add_shape(SceneArrays& arrays, const model::Object& object,
                                     const Transformd& space_from_object, ShapeOptions options) {
    using Result = std::optional<PlacedShape>;
    const auto revolve = [&](const Profile& profile, double sweep_degrees) -> Result {
        Revolved shape{profile, static_cast<float>(sweep_degrees / 360), object.flipped,
                       space_from_object, inverse(space_from_object)};
        if (options.swelling.steps > 0) {
            shape.object_from_unit = space_from_object * swelling_of(shape, options.swelling);
            shape.unit_from_object = inverse(shape.object_from_unit);
        }
        const bool is_infinite = std::holds_alternative<Plane>(profile);
        return PlacedShape{append(arrays.revolved, shape),
                           is_infinite ? Bounds{} : bounds_of(shape), is_infinite};
    };
    const Result placed = match(
        object.shape,
        [&](const model::Sphere& sphere) {
            return revolve(
                Sphere{static_cast<float>(sphere.z_min), static_cast<float>(sphere.z_max)},
                sphere.sweep_degrees);
        },
        [&](const model::Disc& disc) {
            return revolve(Disc{static_cast<float>(disc.inner_radius), disc.is_polar},
                           disc.sweep_degrees);
        },
        [&](const model::Cylinder& cylinder) {
            return revolve(Cylinder{}, cylinder.sweep_degrees);
        },
        [&](const model::Paraboloid& bowl) {
            return revolve(
                Paraboloid{static_cast<float>(bowl.z_min), static_cast<float>(bowl.z_max)},
                bowl.sweep_degrees);
        },
        [&](const model::Plane&) {
            const double stretch =
                std::max(length(space_from_object.x), length(space_from_object.y));
            return revolve(Plane{static_cast<float>(furthest_reach / stretch)}, 360);
        },
        [&](const std::shared_ptr<const model::Mesh>& mesh) -> Result {
            if (mesh->triangles.empty()) return std::nullopt;
            return add_mesh(arrays, *mesh, space_from_object, object.flipped, options);
        });
    if (placed) check_reach(placed->bounds, object.where);
    if (std::max(arrays.positions.size(), arrays.triangles.size()) >= Mesh::absent) {
        throw InputError(object.where,
                         "the scene has over 4 billion vertices or triangles; use instances");
    }
    return placed;
}

void check_reach(const Bounds& bounds, const SourceLocation& where) {
    if (!bounds.empty() &&
        !(max_component(max(abs(bounds.lower), abs(bounds.upper))) <= furthest_reach)) {
        throw InputError(where, fmt::format("this reaches more than {:g} units from the camera",
                                            furthest_reach));
    }
}

}  // namespace balmer
