#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "balmer/import/polygons.hpp"
#include "balmer/math/frame.hpp"

#include "shapes.hpp"

namespace balmer::import::scene_file {
namespace {

/// Anticlockwise.
using Outline = std::vector<Vec2d>;

constexpr int most_prism_sides = 4096;

double wedge(Vec2d a, Vec2d b) { return a.x * b.y - a.y * b.x; }

double distance(Vec2d a, Vec2d b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Whether the segments from a to b and from c to d have a point in common.
bool segments_meet(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
    const auto overlap = [](double p, double q, double r, double s) {
        return std::max(p, q) >= std::min(r, s) && std::max(r, s) >= std::min(p, q);
    };
    return overlap(a.x, b.x, c.x, d.x) && overlap(a.y, b.y, c.y, d.y) &&
           wedge(b - a, c - a) * wedge(b - a, d - a) <= 0 &&
           wedge(d - c, a - c) * wedge(d - c, b - c) <= 0;
}

void check_simple(const Outline& corners, const Value& polygon) {
    const std::size_t count = corners.size();
    for (std::size_t i = 2; i < count; ++i) {
        for (std::size_t j = i + 1 == count ? 1 : 0; j + 1 < i; ++j) {
            if (!segments_meet(corners[i], corners[(i + 1) % count], corners[j], corners[j + 1])) {
                continue;
            }
            polygon.items()[i].fail(
                fmt::format("the side from this corner meets the one from corner {}", j));
        }
    }
}

Outline read_polygon(const Value& polygon) {
    Outline corners;
    for (const Value& corner : polygon.items()) corners.push_back(corner.pair(any_coordinate));
    if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
    if (corners.size() < 3 || corners.size() > most_prism_sides) {
        polygon.must_be(fmt::format("a list of 3 to {} corners", most_prism_sides));
    }
    check_simple(corners, polygon);
    double twice_area = 0, reach = 0;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        twice_area += wedge(corners[i] - corners[0], corners[i + 1] - corners[0]);
        reach = std::max(reach, distance(corners[i], corners[0]));
    }
    if (std::abs(twice_area) <= 1e-9 * square(reach)) polygon.fail("the \"polygon\" has no area");
    if (twice_area < 0) std::ranges::reverse(corners);
    return corners;
}

/// Centred on the origin, and standing on a side.
Outline read_regular_polygon(const Fields& fields, const Value& size) {
    const Value* sides = fields.find("sides");
    const int count = sides != nullptr ? sides->integer({3, most_prism_sides}) : 3;
    const double half_step = std::numbers::pi / count;
    const double radius =
        size.number(any_size) / (size.key == "side" ? 2 * std::sin(half_step) : 1);
    Outline corners;
    for (int i = 0; i < count; ++i) {
        const double angle = (2 * i - 1) * half_step;
        corners.push_back(Vec2d{std::sin(angle), -std::cos(angle)} * radius);
    }
    return corners;
}

Outline read_outline(const Fields& fields) {
    const Value& section = fields.one_of({"side", "radius", "polygon"});
    if (section.key != "polygon") return read_regular_polygon(fields, section);
    fields.find_one_of({"polygon", "sides"});
    return read_polygon(section);
}

/// Builds the faces from one rule for the corners, so that they meet exactly.
class Extrusion {
public:
    Extrusion(Outline outline, const Segment& segment, Vec3d up) : outline_(std::move(outline)) {
        for (const Vec2d corner : outline_) bounds_.add(Vec3d{corner.x, corner.y, 0});
        const Vec3d level = cross(up, segment.axis);
        const Framed frame =
            Framed::about(segment.axis, length(level) > 1e-9 ? level : Vec3d{1, 0, 0});
        axes_ = {frame.x, frame.y, frame.z * segment.length};
        mesh_.anchor = segment.from + axes_.vector(bounds_.centre() + Vec3d{0, 0, 0.5});
        add_walls();
        add_ends();
    }

    const model::Mesh& result() const { return mesh_; }

private:
    /// `end` is 0 or 1.
    void add_vertex(Vec2d corner, double end, Vec2d uv) {
        const Vec3d place = Vec3d{corner.x, corner.y, end - 0.5} - bounds_.centre();
        mesh_.positions.push_back(cast<float>(axes_.vector(place)));
        mesh_.uvs.push_back(cast<float>(uv));
    }

    std::uint32_t vertex_count() const {
        return static_cast<std::uint32_t>(mesh_.positions.size());
    }

    void add_walls() {
        for (std::size_t i = 0; i < outline_.size(); ++i) {
            const Vec2d from = outline_[i], to = outline_[(i + 1) % outline_.size()];
            const std::uint32_t first = vertex_count();
            add_vertex(from, 0, {0, 0});
            add_vertex(to, 0, {1, 0});
            add_vertex(to, 1, {1, 1});
            add_vertex(from, 1, {0, 1});
            mesh_.triangles.push_back({first, first + 1, first + 2});
            mesh_.triangles.push_back({first, first + 2, first + 3});
        }
    }

    void add_ends() {
        const Vec3d size = bounds_.size();
        std::vector<Vec3f> flat;
        for (const Vec2d corner : outline_) {
            flat.push_back(cast<float>(Vec3d{corner.x, corner.y, 0} - bounds_.centre()));
        }
        std::vector<mesh::Triangle> triangles;
        mesh::triangulate(flat, triangles);
        for (const int end : {0, 1}) {
            const std::uint32_t first = vertex_count();
            for (const Vec2d corner : outline_) {
                add_vertex(
                    corner, end,
                    {(corner.x - bounds_.lower.x) / size.x, (corner.y - bounds_.lower.y) / size.y});
            }
            for (const mesh::Triangle& corners : triangles) {
                mesh_.triangles.push_back(
                    {first + corners[0], first + corners[2 - end], first + corners[1 + end]});
            }
        }
    }

    Outline outline_;
    Extent bounds_;
    Transformd axes_;
    model::Mesh mesh_;
};

}  // namespace

Body read_prism(const Fields& fields, Context& context) {
    const Segment segment = read_segment(fields);
    Body body;
    add_mesh(body, Extrusion(read_outline(fields), segment, context.up()).result());
    body.pivot = segment.from + segment.axis * (segment.length / 2);
    return body;
}

}  // namespace balmer::import::scene_file
