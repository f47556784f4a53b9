#include "first_sight.hpp"

#include <algorithm>
#include <cmath>

#include "balmer/math/match.hpp"
#include "balmer/model/extent.hpp"

namespace balmer::import::mitsuba {
namespace {

/// Sweeps points of (radius, z) round the z axis. Where z rises, it faces away from that.
model::Mesh lathe(const std::vector<Vec2d>& profile) {
    constexpr std::uint32_t sides = 24;
    model::Mesh mesh;
    for (const Vec2d ring : profile) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = radians(360.0 * side / sides);
            mesh.positions.push_back(
                cast<float>(Vec3d{ring.x * std::cos(angle), ring.x * std::sin(angle), ring.y}));
            if (first == 0) continue;
            const std::uint32_t here = first + side;
            const std::uint32_t next = first + (side + 1) % sides;
            mesh.triangles.push_back({here - sides, next - sides, next});
            mesh.triangles.push_back({here - sides, next, here});
        }
    }
    return mesh;
}

model::Mesh faceted_sphere() {
    std::vector<Vec2d> profile;
    for (int degrees = 0; degrees <= 180; degrees += 15)
        profile.push_back({std::sin(radians(1.0 * degrees)), -std::cos(radians(1.0 * degrees))});
    return lathe(profile);
}

/// Mitsuba's round shapes are whole, and it has no bowls or endless planes.
const model::Mesh& facets_of(const model::Shape& shape) {
    using Facets = const model::Mesh*;
    static const model::Mesh sphere = faceted_sphere();
    static const model::Mesh disc = lathe({{1, 0}, {0, 0}});
    static const model::Mesh tube = lathe({{1, 0}, {1, 1}});
    static const model::Mesh none;
    return *match(
        shape, [](const model::Sphere&) -> Facets { return &sphere; },
        [](const model::Disc&) -> Facets { return &disc; },
        [](const model::Cylinder&) -> Facets { return &tube; },
        [](const model::Paraboloid&) -> Facets { return &none; },
        [](const model::Plane&) -> Facets { return &none; },
        [](const std::shared_ptr<const model::Mesh>& mesh) -> Facets { return mesh.get(); });
}

/// Maps the camera's space so that the ray through cell (i, j) has x = i and y = j, after any
/// division by z.
Transformd grid_from_camera(const model::Camera& camera, Vec2i resolution, int side) {
    const auto* lens = get_if<model::Perspective>(&camera.projection);
    const double half_height = lens != nullptr
                                   ? std::tan(radians(lens->fov_degrees) / 2)
                                   : get<model::Orthographic>(camera.projection).extent / 2;
    const Vec2d corner{1.0 * resolution.x / resolution.y, 1};
    const auto [lower, upper] = camera.window.value_or(model::Rectangle{corner * -1.0, corner});
    const Vec2d cell = (upper - lower) * (1.0 / side);
    const Vec3d shift{-lower.x / cell.x - 0.5, -lower.y / cell.y - 0.5, 0};
    Transformd grid = scaling({1 / (cell.x * half_height), 1 / (cell.y * half_height), 1});
    (lens != nullptr ? grid.z : grid.origin) += shift;
    return grid;
}

/// A depth buffer, filled a triangle at a time.
class SightGrid {
public:
    explicit SightGrid(const model::Scene& scene)
        : scene_(scene),
          converges_(holds_alternative<model::Perspective>(scene.camera->projection)),
          grid_from_world_(grid_from_camera(*scene.camera, scene.film.resolution, side) *
                           inverse(scene.camera->world_from_camera.at(0))) {}

    std::vector<Sight> look() {
        add_objects(scene_.objects, grid_from_world_);
        for (const model::Instance& instance : scene_.instances) {
            add_objects(scene_.groups[instance.group.index].objects,
                        grid_from_world_ * instance.world_from_group.at(0));
        }
        return is_spent() ? std::vector<Sight>{} : std::move(sights_);
    }

private:
    static constexpr int side = 48;
    using Corners = std::array<Vec3d, 3>;

    bool is_spent() const { return steps_ > 20'000'000; }

    void add_objects(const std::vector<model::Object>& objects, const Transformd& grid_from_group) {
        for (const model::Object& object : objects) {
            if (is_spent()) return;
            ++steps_;
            if (!holds_alternative<model::Invisible>(scene_.materials[object.material.index].kind))
                add_object(object, grid_from_group * object.placement.at(0));
        }
    }

    void add_object(const model::Object& object, const Transformd& grid_from_object) {
        const model::Mesh& mesh = facets_of(object.shape);
        const Transformd pose = grid_from_object * translation(mesh.anchor);
        const auto own = [&](std::uint32_t index) { return cast<double>(mesh.positions[index]); };
        for (const auto [a, b, c] : mesh.triangles) {
            if (is_spent()) return;
            ++steps_;
            const Corners corners{pose.point(own(a)), pose.point(own(b)), pose.point(own(c))};
            const model::Extent cells = cells_under(corners);
            if (cells.lower.x > cells.upper.x || cells.lower.y > cells.upper.y) continue;
            Vec3d front = cross(own(b) - own(a), own(c) - own(a));
            const bool is_turned =
                !mesh.normals.empty() &&
                dot(front, cast<double>(mesh.normals[a] + mesh.normals[b] + mesh.normals[c])) < 0;
            if (is_turned != object.flipped) front = -front;
            add_triangle(object, corners, pose.normal(front), cells);
        }
    }

    /// The first and last cells whose rays may meet the triangle.
    model::Extent cells_under(const Corners& corners) const {
        const auto ahead = std::ranges::count_if(corners, [](Vec3d p) { return p.z > 0; });
        if (ahead == 0) return {};
        const model::Extent all{{}, {side - 1, side - 1, 0}};
        if (converges_ && ahead < 3) return all;
        model::Extent box;
        for (const Vec3d corner : corners) box.add(converges_ ? corner / corner.z : corner);
        if (!is_finite(box.size())) return {};
        return {max(all.lower, {std::ceil(box.lower.x), std::ceil(box.lower.y), 0}),
                min(all.upper, {std::floor(box.upper.x), std::floor(box.upper.y), 0})};
    }

    void add_triangle(const model::Object& object, const Corners& corners, Vec3d front,
                      const model::Extent& cells) {
        for (int y = static_cast<int>(cells.lower.y); y <= cells.upper.y; ++y) {
            for (int x = static_cast<int>(cells.lower.x); x <= cells.upper.x; ++x) {
                ++steps_;
                const Vec3d cell = cast<double>(Vec3<int>{x, y, 0});
                const Vec3d origin = converges_ ? Vec3d{} : cell;
                const Vec3d direction = (converges_ ? cell : Vec3d{}) + Vec3d{0, 0, 1};
                const auto turn = [&](int from, int to) {
                    return dot(direction, cross(corners[from] - origin, corners[to] - origin));
                };
                const auto [least, most] = std::minmax({turn(0, 1), turn(1, 2), turn(2, 0)});
                if (least < 0 && most > 0) continue;
                const double facing = dot(front, direction);
                const double depth = dot(front, corners[0] - origin) / facing;
                Sight& sight = sights_[y * side + x];
                if (depth > 0 && depth < sight.depth) sight = {&object, depth, facing > 0};
            }
        }
    }

    const model::Scene& scene_;
    bool converges_;
    Transformd grid_from_world_;
    std::vector<Sight> sights_ = std::vector<Sight>(std::size_t{side} * side);
    std::size_t steps_ = 0;
};

}  // namespace

std::vector<Sight> first_sights(const model::Scene& scene) { return SightGrid(scene).look(); }

}  // namespace balmer::import::mitsuba
