#include "targets.hpp"

#include <algorithm>

namespace balmer {
namespace {

/// No less than the most that a transform stretches anything, and equal to it without shear.
float stretch_of(const Transformf& t) {
    const float xy = std::abs(dot(t.x, t.y));
    const float yz = std::abs(dot(t.y, t.z));
    const float zx = std::abs(dot(t.z, t.x));
    return std::sqrt(
        max_component(Vec3f{length_squared(t.x) + xy + zx, length_squared(t.y) + xy + yz,
                            length_squared(t.z) + yz + zx}));
}

Ball ball_round(const Bounds& bounds) { return {bounds.centre(), length(bounds.size()) / 2}; }

struct Cluster {
    std::span<Ball> members;
    Ball ball;
};

/// Halves the cluster across its longest side, unless its members all lie at one place.
std::optional<std::pair<Cluster, Cluster>> split(const Cluster& cluster) {
    Bounds centres;
    for (const Ball& ball : cluster.members) centres.add(ball.centre);
    // The slight biases keep rounding from settling the ties of a symmetric scene.
    const Vec3f size = centres.size() * Vec3f{1.02F, 1.01F, 1};
    const int axis = largest_axis(size);
    // A floor among small things is parted from them first.
    const auto is_large = [&](const Ball& ball) { return ball.radius > cluster.ball.radius / 2; };
    const bool is_mixed = std::ranges::any_of(cluster.members, is_large) &&
                          !std::ranges::all_of(cluster.members, is_large);
    const auto begin = cluster.members.begin();
    const auto middle = std::partition(begin, cluster.members.end(), [&](const Ball& ball) {
        return is_mixed ? is_large(ball)
                        : ball.centre[axis] < centres.centre()[axis] + size[axis] / 97;
    });
    const std::span<Ball> first = cluster.members.first(middle - begin);
    const std::span<Ball> second = cluster.members.subspan(first.size());
    if (first.empty() || second.empty()) return std::nullopt;
    return std::pair{Cluster{first, enclosing(first)}, Cluster{second, enclosing(second)}};
}

/// At most `most` balls round the members, with as little section in all as a few splits can give.
std::vector<Ball> clustered(const Cluster& cluster, std::size_t most) {
    const auto halves = most > 1 ? split(cluster) : std::nullopt;
    if (!halves) return {cluster.ball};
    const std::size_t for_first = std::min({most / 2, halves->first.members.size()});
    std::vector<Ball> parts = clustered(
        halves->first, std::max(for_first, most - std::min(most, halves->second.members.size())));
    const std::vector<Ball> others = clustered(halves->second, most - parts.size());
    parts.insert(parts.end(), others.begin(), others.end());
    float section = 0;
    for (const Ball& part : parts) section += square(part.radius);
    return section < 0.8F * square(cluster.ball.radius) ? parts : std::vector{cluster.ball};
}

/// One plane may light another far beyond the rest of the scene, so a few paths go further out.
void add_outer_rings(std::vector<Target>& targets, float radius, std::size_t count) {
    for (std::size_t i = 0; i < count && radius > 0; ++i) {
        radius *= 4;
        targets.push_back({{}, radius, 0.25F / square(radius)});
    }
}

}  // namespace

void add_cover(const Shape& shape, const Geometry& geometry, std::vector<Ball>& balls) {
    match(
        shape,
        [&](const Mesh& mesh) {
            const std::uint32_t run = mesh.triangle_count / 1024 + 1;
            for (std::uint32_t first = 0; first < mesh.triangle_count; first += run) {
                Bounds bounds;
                for (std::uint32_t i = first; i < std::min(first + run, mesh.triangle_count); ++i) {
                    const Triangle triangle = triangle_of(geometry.meshes, mesh, i);
                    for (const Vec3f corner : {triangle.a, triangle.b, triangle.c})
                        bounds.add(corner);
                }
                balls.push_back(ball_round(bounds));
            }
        },
        [&](Id<Revolved> id) {
            const Revolved& round = geometry.revolved[id];
            const Transformf place = cast<float>(round.object_from_unit);
            const Ball by_box = ball_round(bounds_of(round));
            const Ball by_unit{place.origin, stretch_of(place)};
            const bool is_within_unit = std::holds_alternative<Sphere>(round.profile) ||
                                        std::holds_alternative<Disc>(round.profile);
            balls.push_back(is_within_unit && by_unit.radius < by_box.radius ? by_unit : by_box);
        });
}

Ball enclosing(std::span<const Ball> balls) {
    Bounds bounds;
    for (const auto& [centre, radius] : balls) {
        bounds.add(
            Bounds{centre - Vec3f{radius, radius, radius}, centre + Vec3f{radius, radius, radius}});
    }
    Ball whole{bounds.centre()};
    for (const Ball& ball : balls)
        whole.radius = std::max(whole.radius, length(ball.centre - whole.centre) + ball.radius);
    return whole;
}

Ball swept(const Ball& ball, std::span<const Transformf> keys) {
    std::vector<Ball> stops;
    for (const Transformf& key : keys)
        stops.push_back({key.point(ball.centre), ball.radius * stretch_of(key)});
    return enclosing(stops);
}

std::vector<Target> choose_targets(std::vector<Ball> casters,
                                   std::span<const Revolved* const> caster_planes,
                                   const Bounds& finite_bounds) {
    constexpr std::size_t most_rings = 6;
    const std::size_t outer_rings = caster_planes.empty() ? 0 : 3;
    const std::size_t most_clusters = most_targets - most_rings - 1 - outer_rings;
    std::vector<Ball> balls;
    if (!casters.empty()) balls = clustered({casters, enclosing(casters)}, most_clusters);

    // Where the camera is amid a wide caster, such as a polished floor, rings round it fill in.
    float nearest = infinity;
    for (const Ball& ball : casters) {
        nearest = std::min(nearest, std::max(length(ball.centre) - ball.radius, 0.0F));
    }
    float widest = 0;
    for (const Ball& ball : balls)
        widest = std::max(widest, length(ball.centre) < ball.radius ? ball.radius : 0);
    if (!caster_planes.empty()) {
        const Ball scene = finite_bounds.empty() ? Ball{} : ball_round(finite_bounds);
        float height = 0;
        for (const Revolved* plane : caster_planes) {
            height = std::max<float>(height, std::abs(plane->unit_from_object.origin.z) *
                                                 length(plane->object_from_unit.z));
        }
        nearest = std::min(nearest, height);
        widest = std::max(widest, 64 * (length(scene.centre) + scene.radius + height));
        balls.push_back({{}, widest});
    }
    const float reach = widest;
    const std::size_t rings = caster_planes.empty() ? most_rings / 2 : most_rings;
    for (std::size_t i = 0; i < rings && widest / 3 > 2 * nearest; ++i)
        balls.push_back({{}, widest /= 3});

    std::vector<Target> targets;
    for (const auto& [centre, radius] : balls) {
        if (radius > 0)
            targets.push_back(
                {centre, radius * 1.001F, 1 / (length_squared(centre) + square(radius))});
    }
    add_outer_rings(targets, reach, outer_rings);
    return targets;
}

}  // namespace balmer
