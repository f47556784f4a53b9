#include "shapes.hpp"

#include <cmath>
#include <numbers>

#include "balmer/import/mesh.hpp"
#include "balmer/math/frame.hpp"

#include "placement.hpp"

namespace balmer::import::scene_file {
namespace {

/// A body whose first part fills the box from (-1, -1, `z_min`) to (1, 1, `z_max`) of its space.
Body round_body(const Part& part, double z_min, double z_max) {
    Body body{.parts = {part}};
    body.extent.add(transformed(Extent{{-1, -1, z_min}, {1, 1, z_max}}, part.body_from_part));
    body.pivot = body.extent.centre();
    return body;
}

Body flat_sided_body(model::Mesh mesh) {
    Body body;
    add_mesh(body, std::move(mesh));
    body.pivot = body.extent.centre();
    return body;
}

/// The area per unit of z, under `transform`, of the unit sphere's ring at `z`. At 0 it is also
/// that of the unit tube.
double ring_area(const Transformd& transform, double z) {
    constexpr int steps = 256;
    constexpr double step = 2 * std::numbers::pi / steps;
    const double radius = std::sqrt(1 - square(z));
    double area = 0;
    for (int i = 0; i < steps; ++i) {
        const Vec3d normal{radius * std::cos(i * step), radius * std::sin(i * step), z};
        area += step * length(transform.normal(normal));
    }
    return area;
}

double round_area(const model::Shape& shape, const Transformd& transform) {
    if (holds_alternative<model::Cylinder>(shape)) return ring_area(transform, 0);
    const auto* cap = get_if<model::Sphere>(&shape);
    if (cap == nullptr) return std::numbers::pi * length(transform.normal({0, 0, 1}));
    constexpr int rings = 16;
    const double step = (cap->z_max - cap->z_min) / rings;
    double area = 0;
    for (int i = 0; i < rings; ++i)
        area += step * ring_area(transform, cap->z_min + (i + 0.5) * step);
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
    const Vec3d axis = fields.direction("normal", context.up());
    const Transformd transform = round_about(fields.triple("center", {}), axis, radius, radius);
    return round_body({model::Disc{.inner_radius = hole / radius}, transform}, 0, 0);
}

Body read_cylinder(const Fields& fields, Context& /*context*/) {
    const auto [from, axis, height] = read_segment(fields);
    const double radius = fields.at("radius").number(any_size);
    Body body = round_body({model::Cylinder{}, round_about(from, axis, radius, height)}, 0, 1);
    if (!fields.boolean("caps", true)) return body;
    body.parts.push_back({model::Disc{}, round_about(from, -axis, radius, radius)});
    body.parts.push_back({model::Disc{}, round_about(from + axis * height, axis, radius, radius)});
    share_flux_by_area(body, fields);
    return body;
}

Body read_paraboloid(const Fields& fields, Context& context) {
    const double focal_length = fields.at("focal_length").number(any_size);
    const Value& size = fields.one_of({"radius", "depth"});
    const double given = size.number(any_size);
    const double depth = size.key == "depth" ? given : square(given) / (4 * focal_length);
    const Transformd bowl =
        round_about(fields.triple("vertex", {}), fields.direction("axis", context.up()),
                    std::sqrt(4 * focal_length * depth), depth);
    Body body = round_body({model::Paraboloid{}, bowl}, 0, 1);
    body.pivot = bowl.origin;
    return body;
}

Body read_plane(const Fields& fields, Context& context) {
    Body body{.pivot = fields.triple("point", {})};
    const Vec3d normal = fields.direction("normal", context.up());
    body.parts.push_back({model::Plane{}, round_about(body.pivot, normal, 1, 1)});
    body.extent.add(body.pivot);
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
    const auto [lower, upper] = read_corners(fields);
    const Vec3d size = upper - lower;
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

Extent read_corners(const Fields& fields) {
    const Extent box{fields.at("min").triple(), fields.at("max").triple()};
    if (!has_volume(box)) {
        fields.fail({"max", "min"}, "\"max\" must be greater than \"min\" on every axis");
    }
    return box;
}

Segment read_segment(const Fields& fields) {
    const Vec3d from = fields.at("from").triple();
    const Vec3d along = fields.at("to").triple() - from;
    if (length(along) < any_size.lowest) {
        fields.fail({"to", "from"}, "\"from\" and \"to\" must differ");
    }
    return {from, normalize(along), length(along)};
}

Transformd round_about(Vec3d origin, Vec3d axis, double radius, double height) {
    const Framed frame = Framed::about(axis, {1, 0, 0});
    return {frame.x * radius, frame.y * radius, frame.z * height, origin};
}

void share_flux_by_area(Body& body, const Fields& fields) {
    double total = 0;
    for (Part& part : body.parts) {
        part.flux_share = round_area(part.shape, read_scale(fields) * part.body_from_part);
        total += part.flux_share;
    }
    for (Part& part : body.parts) part.flux_share /= total;
}

const std::vector<Type<Body(const Fields&, Context&)>>& shape_types() {
    static const std::vector<Type<Body(const Fields&, Context&)>> types{
        {"sphere", {"center", "radius"}, read_sphere},
        {"rectangle", {"corner", "edges"}, read_rectangle},
        {"disc", {"center", "normal", "radius", "inner_radius"}, read_disc},
        {"box", {"min", "max"}, read_box},
        {"cylinder", {"from", "to", "radius", "caps"}, read_cylinder},
        {"prism", {"from", "to", "sides", "side", "radius", "polygon"}, read_prism},
        {"lens", {"center", "axis", "radii", "thickness", "diameter"}, read_lens},
        {"paraboloid", {"vertex", "axis", "focal_length", "radius", "depth"}, read_paraboloid},
        {"plane", {"point", "normal"}, read_plane},
        {"mesh", {"file", "vertices", "faces", "uvs", "smooth"}, read_mesh_shape},
    };
    return types;
}

}  // namespace balmer::import::scene_file
