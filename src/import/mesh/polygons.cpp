#include "balmer/import/polygons.hpp"

#include <algorithm>
#include <cmath>

namespace balmer::import::mesh {
namespace {

Vec3d offset(Vec3f from, Vec3f to) { return cast<double>(to) - cast<double>(from); }

bool is_convex(std::span<const Vec3f> corners, Vec3d normal) {
    Vec3f last = corners.back();
    // A repeated corner must not hide the turn that is made there.
    const auto before =
        std::find_if(corners.rbegin(), corners.rend(), [&](Vec3f other) { return other != last; });
    if (before == corners.rend()) return true;
    Vec3d arriving = offset(*before, last);
    for (const Vec3f corner : corners) {
        if (corner == last) continue;
        const Vec3d leaving = offset(last, corner);
        if (dot(cross(arriving, leaving), normal) < 0) return false;
        last = corner;
        arriving = leaving;
    }
    return true;
}

/// Positive if the path turns anticlockwise.
double turn(Vec2d a, Vec2d b, Vec2d c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Cuts corners off an anticlockwise polygon. A cut can make new ears only of its two neighbours,
/// so each corner is tested just a few times.
class EarClipper {
public:
    explicit EarClipper(const std::vector<Vec2d>& points) {
        const auto count = static_cast<std::uint32_t>(points.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            ring_.push_back({points[i], (i + count - 1) % count, (i + 1) % count, i});
            queue_.push_back(i);
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            if (turn_at(ring_[i]) <= 0) blockers_.push_back(i);
        }
        std::ranges::sort(blockers_, {}, [&](std::uint32_t i) { return ring_[i].point.x; });
    }

    void clip(std::vector<Triangle>& triangles) {
        std::size_t left = ring_.size();
        std::uint32_t survivor = 0;
        for (std::size_t place = 0; place < queue_.size() && left > 3; ++place) {
            const std::uint32_t index = queue_[place];
            Corner& corner = ring_[index];
            if (corner.place_in_queue != place || !is_ear(corner)) continue;
            triangles.push_back({corner.previous, index, corner.next});
            corner.cut = true;
            ring_[corner.previous].next = corner.next;
            ring_[corner.next].previous = corner.previous;
            for (const std::uint32_t neighbour : {corner.previous, corner.next}) {
                ring_[neighbour].place_in_queue = queue_.size();
                queue_.push_back(neighbour);
            }
            survivor = corner.next;
            --left;
        }
        // One triangle is left, unless the outline crosses itself or the rest has no area.
        for (std::uint32_t i = ring_[survivor].next; ring_[i].next != survivor; i = ring_[i].next) {
            triangles.push_back({survivor, i, ring_[i].next});
        }
    }

private:
    struct Corner {
        Vec2d point;
        std::uint32_t previous, next;
        std::size_t place_in_queue;
        bool cut = false;
    };

    double turn_at(const Corner& corner) const {
        return turn(ring_[corner.previous].point, corner.point, ring_[corner.next].point);
    }

    bool is_ear(const Corner& corner) const {
        const Vec2d a = ring_[corner.previous].point;
        const Vec2d b = corner.point;
        const Vec2d c = ring_[corner.next].point;
        if (a == b || b == c || c == a) return true;
        if (turn_at(corner) <= 0) return false;
        const auto [left, right] = std::minmax({a.x, b.x, c.x});
        const auto x_of = [&](std::uint32_t i) { return ring_[i].point.x; };
        for (auto i = std::ranges::lower_bound(blockers_, left, {}, x_of);
             i != blockers_.end() && x_of(*i) <= right; ++i) {
            const Vec2d p = ring_[*i].point;
            // Corners coincide where a slit joins a hole to the outline.
            if (ring_[*i].cut || p == a || p == b || p == c) continue;
            if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
        }
        return true;
    }

    std::vector<Corner> ring_;
    std::vector<std::uint32_t> queue_;
    /// The corners that are not convex, by x. Only these can spoil an ear.
    std::vector<std::uint32_t> blockers_;
};

/// Drops an axis, which is exact, so that corners in a line stay in a line.
std::vector<Vec2d> project(std::span<const Vec3f> corners, Vec3d normal) {
    int axis = 0;
    while (std::abs(normal[axis]) < max_component(abs(normal))) ++axis;
    const double mirror = std::copysign(1.0, normal[axis]);
    std::vector<Vec2d> points;
    for (const Vec3f corner : corners) {
        points.push_back({corner[(axis + 1) % 3], mirror * corner[(axis + 2) % 3]});
    }
    return points;
}

}  // namespace

void triangulate(std::span<const Vec3f> corners, std::vector<Triangle>& triangles) {
    if (corners.size() > 3) {
        const Vec3d normal = area_vector_of(corners);
        if (!is_convex(corners, normal)) {
            EarClipper(project(corners, normal)).clip(triangles);
            return;
        }
    }
    for (std::uint32_t i = 2; i < corners.size(); ++i) triangles.push_back({0, i - 1, i});
}

Facet facet_of(Vec3f a, Vec3f b, Vec3f c) {
    const Vec3d normal = cross(offset(a, b), offset(a, c));
    const double twice_area = length(normal);
    if (twice_area == 0) return {};
    const auto angle = [&](Vec3f at, Vec3f one, Vec3f other) {
        return static_cast<float>(std::atan2(twice_area, dot(offset(at, one), offset(at, other))));
    };
    return {cast<float>(normal / twice_area), {angle(a, b, c), angle(b, c, a), angle(c, a, b)}};
}

Vec3f unit_or_zero(Vec3d v) { return length_squared(v) > 0 ? cast<float>(normalize(v)) : Vec3f{}; }

}  // namespace balmer::import::mesh
