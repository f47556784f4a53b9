#pragma once

#include <optional>
#include <variant>

#include "balmer/light/sphere_maps.hpp"
#include "balmer/math/match.hpp"

namespace balmer {

// In a camera's space x is to the right of the picture, y is up and z is ahead. A projection maps
// points of its window to rays, and points in space back to the window.

struct CameraRay {
    Vec3f origin, direction;
};

/// One point of a thin lens. All of its points agree on the plane in focus.
struct LensPoint {
    Vec3f offset;
    float focus_distance = 1;
};

struct Projected {
    Vec2f window;
    /// Where the ray to the point starts.
    Vec3f origin;
    /// The area of window per area square to the ray, at the point.
    float magnification = 0;
};

/// The window lies in the plane z = 1.
struct Perspective {
    static constexpr bool is_parallel = false;

    static Maybe<CameraRay> through(Vec2f window, const LensPoint& lens) {
        return CameraRay{lens.offset,
                         Vec3f{window.x, window.y, 1} - lens.offset / lens.focus_distance};
    }

    static Maybe<Projected> project(Vec3f point, const LensPoint& lens) {
        if (point.z <= 0) return std::nullopt;
        const Vec3f slope = (point - lens.offset) / point.z;
        const Vec3f window = slope + lens.offset / lens.focus_distance;
        return Projected{{window.x, window.y}, lens.offset, length(slope) / square(point.z)};
    }
};

/// The window lies in the plane z = 0.
struct Orthographic {
    static constexpr bool is_parallel = true;

    static Vec3f slope(const LensPoint& lens) {
        return Vec3f{0, 0, 1} - lens.offset / lens.focus_distance;
    }

    static Maybe<CameraRay> through(Vec2f window, const LensPoint& lens) {
        return CameraRay{Vec3f{window.x, window.y, 0} + lens.offset, slope(lens)};
    }

    static Maybe<Projected> project(Vec3f point, const LensPoint& lens) {
        if (point.z <= 0) return std::nullopt;
        const Vec3f origin = point - slope(lens) * point.z;
        return Projected{
            {origin.x - lens.offset.x, origin.y - lens.offset.y}, origin, length(slope(lens))};
    }
};

/// The distance from the window's centre is the angle from the axis.
struct Fisheye {
    static constexpr bool is_parallel = false;
    float widest_angle = pi;

    Maybe<CameraRay> through(Vec2f window, const LensPoint& /*lens*/) const {
        const float angle = std::max(std::hypot(window.x, window.y), 1e-12F);
        if (angle > widest_angle) return std::nullopt;
        const Vec2f across = window * (std::sin(angle) / angle);
        return CameraRay{{}, {across.x, across.y, std::cos(angle)}};
    }

    Maybe<Projected> project(Vec3f point, const LensPoint& /*lens*/) const {
        const float across = std::hypot(point.x, point.y);
        const float angle = std::atan2(across, point.z);
        if (angle > widest_angle || across == 0) return std::nullopt;
        return Projected{
            Vec2f{point.x, point.y} * (angle / across), {}, angle / (across * length(point))};
    }
};

/// The window is the layout's unit square.
struct Panorama {
    static constexpr bool is_parallel = false;
    SphereLayout layout = SphereLayout::latitude_longitude;

    Maybe<CameraRay> through(Vec2f window, const LensPoint& /*lens*/) const {
        const Vec3f direction = direction_at(layout, folded(window));
        return CameraRay{{}, {-direction.y, direction.z, direction.x}};
    }

    Maybe<Projected> project(Vec3f point, const LensPoint& /*lens*/) const {
        const Vec3f direction = normalize(Vec3f{point.z, -point.x, point.y});
        return Projected{position_of(layout, direction),
                         {},
                         1 / (solid_angle_density(layout, direction) * length_squared(point))};
    }

    /// The point of the square that shows what lies just past its edge.
    Vec2f folded(Vec2f p) const {
        if (layout == SphereLayout::latitude_longitude) {
            if (p.y < 0 || p.y > 1) p = {p.x + 0.5F, (p.y < 0 ? 0 : 2) - p.y};
            return {p.x - std::floor(p.x), p.y};
        }
        if (p.x < 0 || p.x > 1) p = {(p.x < 0 ? 0 : 2) - p.x, 1 - p.y};
        if (p.y < 0 || p.y > 1) p = {1 - p.x, (p.y < 0 ? 0 : 2) - p.y};
        return p;
    }
};

using Projection = std::variant<Perspective, Orthographic, Fisheye, Panorama>;
static_assert(is_core_variant<Projection>);

}  // namespace balmer
