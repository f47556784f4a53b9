#include "curves.hpp"

#include <array>
#include <numbers>
#include <span>

#include "balmer/math/frame.hpp"

namespace balmer::import::pbrt {
namespace {

constexpr int tube_sides = 8;
constexpr int most_curve_steps = most_triangles_per_segment / (2 * tube_sides);

/// A point on the centre line.
struct Station {
    Vec3d position, normal;
    double u = 0;
};

/// De Boor's rule, which is de Casteljau's for a Bézier segment.
Vec3d point_on_segment(const Curve& curve, std::span<const Vec3f> controls, double t) {
    std::array<Vec3d, 4> points{};
    for (int i = 0; i <= curve.degree; ++i) points[i] = cast<double>(controls[i]);
    for (int left = curve.degree; left > 0; --left) {
        for (int i = 0; i < left; ++i) {
            const double weight = curve.is_b_spline ? (t + left - 1 - i) / left : t;
            points[i] = mix(points[i], points[i + 1], weight);
        }
    }
    return points[0];
}

/// Enough chords to stay within a twentieth of the width, by the bound on the second derivative.
int chord_count(const Curve& curve, std::span<const Vec3f> controls) {
    double bend = 0;
    for (std::size_t i = 2; i < controls.size(); ++i) {
        bend = std::max(bend, length(cast<double>(controls[i] - controls[i - 1]) -
                                     cast<double>(controls[i - 1] - controls[i - 2])));
    }
    const double tolerance = std::max(curve.first_width, curve.last_width) / 20;
    const double chords = std::sqrt(curve.degree * (curve.degree - 1) * bend / (8 * tolerance));
    // A ribbon may twist even where it is straight.
    const double fewest = curve.normals.empty() ? 1 : 8;
    return static_cast<int>(std::clamp<double>(std::ceil(chords), fewest, most_curve_steps));
}

Vec3d turned_towards(Vec3d from, Vec3d to, double share) {
    const Vec3d axis = cross(from, to);
    if (length(axis) < 1e-9) return from;
    return rotation(normalize(axis), share * std::atan2(length(axis), dot(from, to))).vector(from);
}

/// No two in a row are in the same place.
std::vector<Station> stations_of(const Curve& curve) {
    std::vector<Station> stations;
    const std::size_t segments = curve.segment_count();
    for (std::size_t i = 0; i < segments; ++i) {
        const auto controls =
            std::span(curve.controls)
                .subspan(curve.is_b_spline ? i : i * curve.degree, curve.degree + 1);
        const int chords = chord_count(curve, controls);
        for (int step = i == 0 ? 0 : 1; step <= chords; ++step) {
            const double t = static_cast<double>(step) / chords;
            const Vec3d position = point_on_segment(curve, controls, t);
            if (!stations.empty() && position == stations.back().position) continue;
            const Vec3d normal = curve.normals.empty()
                                     ? Vec3d{}
                                     : turned_towards(curve.normals[i], curve.normals[i + 1], t);
            stations.push_back({position, normal, (i + t) / segments});
        }
    }
    return stations;
}

/// `frame` has z along the curve, and x along a ribbon's normal.
void add_cross_section(model::Mesh& mesh, const Curve& curve, const Station& station,
                       const Framed& frame) {
    constexpr double half_turn = std::numbers::pi;
    const double half_width = mix(curve.first_width, curve.last_width, station.u) / 2;
    const bool is_tube = curve.normals.empty();
    const int sides = is_tube ? tube_sides : 1;
    // The polygon has the circle's perimeter, and so its mean width.
    const double radius = half_width * half_turn / (tube_sides * std::sin(half_turn / tube_sides));
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int side = 0; side <= sides; ++side) {
        const double angle = 2 * half_turn * (side % sides) / sides;
        const Vec3d normal = frame.from_local({std::cos(angle), std::sin(angle), 0});
        const Vec3d offset = is_tube ? normal * radius : frame.y * ((1 - 2 * side) * half_width);
        mesh.positions.push_back(cast<float>(station.position + offset));
        mesh.normals.push_back(cast<float>(normal));
        mesh.uvs.push_back(cast<float>(Vec2d{station.u, static_cast<double>(side) / sides}));
        if (first == 0 || side == 0) continue;
        const std::uint32_t here = first + side, behind = here - sides - 1;
        mesh.triangles.push_back({behind - 1, behind, here});
        mesh.triangles.push_back({behind - 1, here, here - 1});
    }
}

}  // namespace

std::size_t Curve::segment_count() const {
    const std::size_t spans = controls.size() - 1;
    if (spans < static_cast<std::size_t>(degree)) return 0;
    if (is_b_spline) return controls.size() - degree;
    return spans % degree == 0 ? spans / degree : 0;
}

model::Mesh curve_mesh(const Curve& curve) {
    model::Mesh mesh;
    const std::vector<Station> stations = stations_of(curve);
    if (stations.size() < 2) return mesh;
    Framed frame;
    for (std::size_t i = 0; i < stations.size(); ++i) {
        const Vec3d along = stations[std::min(i + 1, stations.size() - 1)].position -
                            stations[i == 0 ? 0 : i - 1].position;
        frame = Framed::about(length(along) > 0 ? normalize(along) : frame.z,
                              curve.normals.empty() ? frame.x : stations[i].normal);
        add_cross_section(mesh, curve, stations[i], frame);
    }
    return mesh;
}

}  // namespace balmer::import::pbrt
