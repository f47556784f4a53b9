#include "shapes.hpp"

#include <cmath>
#include <numbers>

#include "balmer/math/frame.hpp"

#include "placement.hpp"

namespace balmer::import::scene_file {
namespace {

/// Scales the unit circle to `radius` and the z axis to `height`, and turns that axis to `axis`.
Transformd round_about(Vec3d origin, Vec3d axis, double radius, double height) {
    const Framed frame = Framed::about(axis, {1, 0, 0});
    return {frame.x * radius, frame.y * radius, frame.z * height, origin};
}

/// A body whose first part fills the box from (-1, -1, `z_min`) to (1, 1, `z_max`) of its space.
Body round_body(const Part& part, double z_min, double z_max) {
    Body body{.parts = {part}};
    body.extent.add({{-1, -1, z_min}, {1, 1, z_max}}, part.body_from_part);
    body.pivot = body.extent.centre();
    return body;
}

Body flat_sided_body(model::Mesh mesh) {
    Body body;
    add_mesh(body, std::move(mesh));
    body.pivot = body.extent.centre();
    return body;
}

/// Adds a parallelogram that faces along u × v.
void add_face(model::Mesh& mesh, Vec3d corner, Vec3d u, Vec3d v) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec2f uv : {Vec2f{0, 0}, Vec2f{1, 0}, Vec2f{1, 1}, Vec2f{0, 1}}) {
        mesh.positions.push_back(cast<float>(corner + u * uv.x + v * uv.y));
        mesh.uvs.push_back(uv);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

/// The area of the unit tube under `transform`, which may make it elliptical.
double tube_area(const Transformd& transform) {
    constexpr int steps = 256;
    constexpr double step = 2 * std::numbers::pi / steps;
    double area = 0;
    for (int i = 0; i < steps; ++i) {
        area += step * length(transform.normal({std::cos(i * step), std::sin(i * step), 0}));
    }
    return area;
}

Body read_sphere(const Fields& fields, Context& context) {
    const double radius = fields.at("radius").number(any_size);
    const Vec3d centre = fields.triple("center", {});
    return round_body({model::Sphere{}, round_about(centre, context.up(), radius, radius)}, -1, 1);
}

Body read_disc(const Fields& fields, Context& context) {
    const double radius = fields.at("radius").number(any_size);
    const double hole = fields.number("inner_radius", {0, any_size.highest}, 0);
    if (hole >= radius) {
        fields.fail({"inner_radius", "radius"}, "\"inner_radius\" must be less than \"radius\"");
    }
    const Value* normal = fields.find("normal");
    const Vec3d axis = normal != nullptr ? normal->direction() : context.up();
    const Transformd transform = round_about(fields.triple("center", {}), axis, radius, radius);
    return round_body({model::Disc{.inner_radius = hole / radius}, transform}, 0, 0);
}

Body read_cylinder(const Fields& fields, Context& /*context*/) {
    const Vec3d from = fields.at("from").triple();
    const Vec3d to = fields.at("to").triple();
    const double radius = fields.at("radius").number(any_size);
    const double height = length(to - from);
    if (height < any_size.lowest) fields.fail({"to", "from"}, "\"from\" and \"to\" must differ");
    const Vec3d axis = (to - from) / height;
    const Transformd tube = round_about(from, axis, radius, height);
    Body body = round_body({model::Cylinder{}, tube}, 0, 1);
    if (!fields.boolean("caps", true)) return body;

    const Transformd scaled = read_scale(fields) * tube;
    const double cap_area = std::numbers::pi * length(scaled.normal({0, 0, 1}));
    const double cap_share = cap_area / (tube_area(scaled) + 2 * cap_area);
    body.parts.front().flux_share = 1 - 2 * cap_share;
    body.parts.push_back({model::Disc{}, round_about(from, -axis, radius, radius), {}, cap_share});
    body.parts.push_back({model::Disc{}, round_about(to, axis, radius, radius), {}, cap_share});
    return body;
}

Body read_rectangle(const Fields& fields, Context& /*context*/) {
    model::Mesh mesh{.anchor = fields.at("corner").triple()};
    const auto edges = fields.at("edges").items(2);
    if (length(cross(edges[0].direction(), edges[1].direction())) < 1e-6) {
        fields.fail({"edges"}, "the \"edges\" are parallel, so the rectangle has no area");
    }
    add_face(mesh, {}, edges[0].triple(), edges[1].triple());
    return flat_sided_body(std::move(mesh));
}

Body read_box(const Fields& fields, Context& context) {
    const Vec3d lower = fields.at("min").triple();
    const Vec3d upper = fields.at("max").triple();
    const Vec3d size = upper - lower;
    if (max_component(-size) > -any_size.lowest) {
        fields.fail({"max", "min"}, "\"max\" must be greater than \"min\" on every axis");
    }
    model::Mesh mesh{.anchor = (lower + upper) * 0.5};
    const auto add_side = [&](Vec3d outward, Vec3d v) {
        const Vec3d u = cross(v, outward);
        add_face(mesh, (outward - u - v) * size * 0.5, u * size, v * size);
    };
    // Pictures stand upright on the four walls.
    const Transformd& axes = context.upright;
    for (const Vec3d outward : {axes.x, axes.y, -axes.x, -axes.y}) add_side(outward, axes.z);
    for (const Vec3d outward : {axes.z, -axes.z}) add_side(outward, axes.y);
    return flat_sided_body(std::move(mesh));
}

}  // namespace

const std::vector<Type<Body(const Fields&, Context&)>>& shape_types() {
    static const std::vector<Type<Body(const Fields&, Context&)>> types{
        {"sphere", {"center", "radius"}, read_sphere},
        {"rectangle", {"corner", "edges"}, read_rectangle},
        {"disc", {"center", "normal", "radius", "inner_radius"}, read_disc},
        {"box", {"min", "max"}, read_box},
        {"cylinder", {"from", "to", "radius", "caps"}, read_cylinder},
        {"mesh", {"file", "vertices", "faces", "uvs", "smooth"}, read_mesh_shape},
    };
    return types;
}

}  // namespace balmer::import::scene_file
