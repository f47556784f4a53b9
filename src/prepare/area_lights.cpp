#include "area_lights.hpp"

#include <algorithm>
#include <utility>

namespace balmer {
namespace {

/// Averages the stretch over a grid, which is exact unless the shape is squashed.
double area_of(const Revolved& shape) {
    constexpr int steps = 32;
    double total = 0;
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < steps; ++j) {
            total +=
                local_area(shape, sample_position(shape, {(i + 0.5F) / steps, (j + 0.5F) / steps}));
        }
    }
    return total / square(steps);
}

/// The factor by which a transform scales, if it keeps angles.
std::optional<double> even_scale(const Transformd& t) {
    const double scale = length(t.x);
    const double distortion =
        std::abs(length(t.y) - scale) + std::abs(length(t.z) - scale) +
        (std::abs(dot(t.x, t.y)) + std::abs(dot(t.y, t.z)) + std::abs(dot(t.z, t.x))) / scale;
    return distortion < relative_error * scale ? std::optional(scale) : std::nullopt;
}

LocalLight best_form(const AreaLight& light, const Revolved& shape, const Geometry& geometry) {
    const auto* sphere = std::get_if<Sphere>(&shape.profile);
    const std::optional<double> radius = even_scale(shape.object_from_unit);
    const bool turns =
        std::ranges::any_of(light.motion.own(geometry.motion_keys), [](const Transformf& key) {
            return length(key.x - Vec3f{1, 0, 0}) + length(key.y - Vec3f{0, 1, 0}) +
                       length(key.z - Vec3f{0, 0, 1}) >
                   1e-9F;
        });
    if (sphere == nullptr || !sphere->is_whole() || shape.sweep < 1 || shape.flipped || !radius ||
        turns) {
        return light;
    }
    return SphereLight{light, cast<float>(shape.object_from_unit.origin),
                       static_cast<float>(*radius)};
}

LocalLight best_form(const AreaLight& light, double area, const Geometry& geometry) {
    if (light.emissive.pattern) return light;
    return match(
        light.shape,
        [&](const Mesh& mesh) -> LocalLight {
            if (light.motion) return light;
            const Triangle corners = triangle_of(geometry.meshes, mesh, light.triangle);
            return TriangleLight{corners, facet_of(corners), static_cast<float>(area),
                                 light.emissive};
        },
        [&](Id<Revolved> id) { return best_form(light, geometry.revolved[id], geometry); });
}

/// Makes one light of two triangles, if they are the halves of a parallelogram.
void join_halves(SizedLight& first, SizedLight& second) {
    auto* one = std::get_if<TriangleLight>(&first.light);
    auto* other = std::get_if<TriangleLight>(&second.light);
    if (one == nullptr || other == nullptr || one->part != TriangleLight::Part::whole) return;
    if (first.area == 0 || dot(one->facet.normal, other->facet.normal) <= 0) return;
    const auto turned = [](const Triangle& t) { return Triangle{t.b, t.c, t.a}; };
    Triangle near = one->corners;
    Triangle far = other->corners;
    for (int i = 0; i < 9; ++i) {
        near = turned(near);
        if (i % 3 == 0) far = turned(far);
        if (near.b != far.c || near.c != far.b) continue;
        const Vec3f gap = near.at({1, 1}) - far.a;
        const float off_plane = std::abs(dot(gap, one->facet.normal));
        if (length(gap) > 1e-5 * std::sqrt(first.area) || off_plane > one->facet.error / 4) return;
        first.area += std::exchange(second.area, 0);
        one->corners = near;
        one->facet.error = std::max(one->facet.error, other->facet.error) + off_plane;
        one->area = static_cast<float>(first.area);
        one->part = TriangleLight::Part::first_half;
        other->part = TriangleLight::Part::second_half;
        return;
    }
}

}  // namespace

std::vector<double> areas_of(const Shape& shape, const Geometry& geometry) {
    return match(
        shape,
        [&](const Mesh& mesh) {
            std::vector<double> areas(mesh.triangle_count);
            for (std::uint32_t i = 0; i < mesh.triangle_count; ++i) {
                areas[i] =
                    length(cast<double>(area_vector(triangle_of(geometry.meshes, mesh, i)))) / 2;
            }
            return areas;
        },
        [&](Id<Revolved> id) {
            const Revolved& round = geometry.revolved[id];
            const std::optional<double> scale = even_scale(round.object_from_unit);
            const double unit =
                match(round.profile, [](const auto& profile) { return profile.area(); });
            return std::vector{scale ? unit * round.sweep * square(*scale) : area_of(round)};
        });
}

std::vector<SizedLight> area_lights_of(AreaLight light, std::span<const double> areas,
                                       const Geometry& geometry) {
    std::vector<SizedLight> lights;
    for (; light.triangle < areas.size(); ++light.triangle) {
        lights.push_back(
            {best_form(light, areas[light.triangle], geometry), areas[light.triangle]});
        if (lights.size() > 1) join_halves(lights[lights.size() - 2], lights.back());
    }
    return lights;
}

}  // namespace balmer
