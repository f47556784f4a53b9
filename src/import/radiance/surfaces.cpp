#include "surfaces.hpp"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "balmer/import/text.hpp"
#include "balmer/math/frame.hpp"

#include "materials.hpp"

namespace balmer::import::radiance {
namespace {

constexpr double least_size = 1e-12, furthest = 1e12;
constexpr std::size_t most_polygon_corners = 1 << 14;

/// `axis` is the image of +z, and has a length.
Transformd pose_along(Vec3d origin, Vec3d axis, double radius) {
    const Framed frame = Framed::about(normalize(axis));
    return {frame.x * radius, frame.y * radius, axis, origin};
}

/// tmesh.cal makes the normal a linear function of the two coordinates other than its first real.
void add_smooth_normals(const Definition& smoothing, std::span<const Vec3d> points, Vec3d front,
                        std::vector<Vec3f>& normals) {
    const Primitive& function = *smoothing.primitive;
    const double dropped = function.reals(10)[0];
    if (dropped != 0 && dropped != 1 && dropped != 2) function.fail("is not as obj2rad writes it");
    const int axis = static_cast<int>(dropped);
    const Transformd pose = smoothing.world_from_function(4);
    const Transformd function_from_world = inverse(pose);
    for (const Vec3d point : points) {
        const Vec3d local = function_from_world.point(point);
        const Vec3d terms{local[(axis + 1) % 3], local[(axis + 2) % 3], 1};
        const Vec3d normal{dot(function.triple(1), terms), dot(function.triple(4), terms),
                           dot(function.triple(7), terms)};
        normals.push_back(mesh::unit_or_zero(facing(pose.vector(normal), front)));
    }
}

}  // namespace

Vec3d Surfaces::Item::point(std::size_t first) const {
    const Vec3d point = placing.world_from_script.point(surface.triple(first));
    if (max_component(abs(point)) > furthest) surface.fail("lies too far away");
    return point;
}

void Surfaces::add(const Primitive& surface, const Placing& placing, const Finish& finish,
                   model::MaterialId material) {
    const Item item{surface, placing, finish, material};
    if (surface.kind == Kind::polygon) {
        add_polygon(item);
    } else if (surface.kind == Kind::sphere) {
        add_sphere(item);
    } else if (surface.kind == Kind::ring) {
        add_ring(item);
    } else {
        add_cone(item);
    }
}

model::Object& Surfaces::add_object(const Item& item) {
    model::Object object{.material = item.material,
                         .where = item.surface.where(),
                         .name = item.placing.prefix + std::string(item.surface.name),
                         .asset = item.surface.script->start.file->stem().string()};
    if (item.finish.body().type == "illum")
        object.visibility.hidden_from = rays::camera | rays::transmission;
    return scene_.objects.emplace_back(std::move(object));
}

Surfaces::PendingMesh& Surfaces::mesh_for(const Item& item, bool is_smooth) {
    const void* file = item.surface.script->start.file.get();
    const auto key = std::tie(item.material.index, file, item.placing.prefix, is_smooth);
    if (const auto found = mesh_index_.find(key); found != mesh_index_.end()) {
        PendingMesh& pending = meshes_[found->second];
        // A mesh of surfaces with different names takes that of their material.
        if (item.surface.name != pending.first->name && !std::exchange(pending.has_many, true))
            scene_.objects[pending.object].name =
                item.placing.prefix + std::string(item.finish.name);
        return pending;
    }
    if (!is_emitter(item.finish.body())) mesh_index_.emplace(key, meshes_.size());
    add_object(item);
    return meshes_.emplace_back(PendingMesh{scene_.objects.size() - 1, &item.surface});
}

void Surfaces::skip(const Primitive& surface) {
    if (std::exchange(has_skipped_, true)) return;
    scene_.warnings.push_back(fmt::format("{}: {} has no area; it and any others are left out",
                                          to_string(surface.where()), quoted_word(surface.name)));
}

void Surfaces::add_polygon(const Item& item) {
    const std::size_t count = item.surface.real_count;
    if (count % 3 != 0 || count < 9 || count > 3 * most_polygon_corners) {
        item.surface.fail(
            fmt::format("needs 3 to {} corners of three reals each", most_polygon_corners));
    }
    corners_.clear();
    for (std::size_t i = 0; i < count; i += 3) corners_.push_back(item.point(i));
    if (item.is_flipped() != (item.placing.world_from_script.determinant() < 0))
        std::ranges::reverse(corners_);
    const Vec3d front = mesh::area_vector_of(corners_);
    if (front == Vec3d{}) {
        skip(item.surface);
        return;
    }
    const Definition* smoothing = item.finish.smoothing;
    PendingMesh& pending = mesh_for(item, smoothing != nullptr);
    const auto first = static_cast<std::uint32_t>(pending.points.size());
    for (const auto [a, b, c] : outline_.cover(corners_))
        pending.mesh.triangles.push_back({first + a, first + b, first + c});
    pending.points.append_range(corners_);
    if (smoothing != nullptr) add_smooth_normals(*smoothing, corners_, front, pending.mesh.normals);
}

void Surfaces::add_sphere(const Item& item) {
    const double radius = item.surface.reals(4)[3] * item.placing.scale();
    if (std::abs(radius) < least_size) {
        skip(item.surface);
        return;
    }
    model::Object& object = add_object(item);
    object.shape = model::Sphere{};
    object.placement = model::Motion::fixed(translation(item.point(0)) *
                                            scaling(Vec3d{1, 1, 1} * std::abs(radius)));
    object.flipped = item.is_flipped() != (radius < 0);
}

void Surfaces::add_ring(const Item& item) {
    const std::span<const double> reals = item.surface.reals(8);
    const auto [inner, outer] = std::minmax(reals[6], reals[7]);
    const Vec3d normal = item.surface.triple(3);
    if (inner < 0 || length(normal) < least_size)
        item.surface.fail("needs a direction, and radii that are not negative");
    const double radius = outer * item.placing.scale();
    if (inner == outer || radius < least_size) {
        skip(item.surface);
        return;
    }
    model::Object& object = add_object(item);
    object.shape = model::Disc{inner / outer};
    const Vec3d axis = normalize(item.placing.world_from_script.vector(normal)) * radius;
    object.placement = model::Motion::fixed(pose_along(item.point(0), axis, radius));
    object.flipped = item.is_flipped();
}

void Surfaces::add_cone(const Item& item) {
    const std::span<const double> reals =
        item.surface.reals(item.surface.kind == Kind::cone ? 8 : 7);
    if (reals[6] * reals.back() < 0) item.surface.fail("needs radii of the same sign");
    const bool faces_inwards = item.is_flipped() != (reals[6] + reals.back() < 0);
    const Vec2d radii = Vec2d{std::abs(reals[6]), std::abs(reals.back())} * item.placing.scale();
    const Vec3d axis = item.point(3) - item.point(0);
    if (length(axis) < least_size || radii.x + radii.y < least_size) {
        skip(item.surface);
    } else if (radii.x != radii.y) {
        add_tapered(item, pose_along(item.point(0), axis, 1), radii, faces_inwards);
    } else {
        model::Object& object = add_object(item);
        object.shape = model::Cylinder{};
        object.placement = model::Motion::fixed(pose_along(item.point(0), axis, radii.x));
        object.flipped = faces_inwards;
    }
}

void Surfaces::add_tapered(const Item& item, const Transformd& pose, Vec2d radii,
                           bool faces_inwards) {
    if (std::max(radii.x, radii.y) > furthest) item.surface.fail("is too large");
    PendingMesh& pending = mesh_for(item, true);
    const auto first = static_cast<std::uint32_t>(pending.points.size());
    const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (faces_inwards) std::swap(b, c);
        pending.mesh.triangles.push_back({first + a, first + b, first + c});
    };
    for (std::uint32_t side = 0; side < cone_sides; ++side) {
        const double angle = radians(360.0 * side / cone_sides);
        const Vec3d out = pose.vector({std::cos(angle), std::sin(angle), 0});
        const Vec3d normal = out * length(pose.z) + normalize(pose.z) * (radii.x - radii.y);
        pending.points.push_back(pose.origin + out * radii.x);
        pending.points.push_back(pose.origin + pose.z + out * radii.y);
        pending.mesh.normals.insert(pending.mesh.normals.end(), 2,
                                    mesh::unit_or_zero(faces_inwards ? -normal : normal));
        const std::uint32_t next = 2 * ((side + 1) % cone_sides);
        if (radii.x > 0) add_triangle(2 * side, next, next + 1);
        if (radii.y > 0) add_triangle(2 * side, next + 1, 2 * side + 1);
    }
}

void Surfaces::finish() {
    for (PendingMesh& pending : meshes_) {
        mesh::AnchoredPositions anchored =
            mesh::anchor_positions(std::exchange(pending.points, {}));
        pending.mesh.anchor = anchored.anchor;
        pending.mesh.positions = std::move(anchored.positions);
        scene_.objects[pending.object].shape =
            std::make_shared<const model::Mesh>(std::move(pending.mesh));
    }
}

}  // namespace balmer::import::radiance
