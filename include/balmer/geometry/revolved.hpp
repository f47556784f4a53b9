#pragma once

#include <optional>
#include <variant>

#include "balmer/geometry/round_shapes.hpp"
#include "balmer/geometry/surface_point.hpp"
#include "balmer/math/match.hpp"

namespace balmer {

using Profile = std::variant<Sphere, Disc, Cylinder, Paraboloid, Plane>;
static_assert(is_core_variant<Profile>);

/// A profile swept anticlockwise about z from the x axis, and placed in the space of its object.
struct Revolved {
    Profile profile;
    /// As a share of a whole turn.
    float sweep = 1;
    bool flipped = false;
    Transformd object_from_unit, unit_from_object;
};

/// The angle about z, as a share of a turn.
inline double turn_of(Vec3d p) {
    const double turn = std::atan2(p.y, p.x) / (2 * std::numbers::pi);
    return turn < 0 ? turn + 1 : turn;
}

inline Bounds bounds_of(const Revolved& shape) {
    Bounds bounds = transformed(match(shape.profile, [](const auto& p) { return p.bounds(); }),
                                cast<float>(shape.object_from_unit));
    const Vec3f margin = max(abs(bounds.lower), abs(bounds.upper)) * relative_error;
    return {bounds.lower - margin, bounds.upper + margin};
}

/// The distance to the first crossing short of `reach`, in lengths of `direction`.
inline std::optional<double> intersect(const Revolved& shape, Vec3f origin, Vec3f direction,
                                       float reach) {
    const Vec3d start = shape.unit_from_object.point(cast<double>(origin));
    const Vec3d step = shape.unit_from_object.vector(cast<double>(direction));
    return match(shape.profile, [&](const auto& profile) -> std::optional<double> {
        for (const double distance : profile.crossings(start, step)) {
            if (!(distance > 0 && distance < reach)) continue;
            const Vec3d p = start + step * distance;
            if (profile.contains(p) && (shape.sweep == 1 || turn_of(p) <= shape.sweep)) {
                return distance;
            }
        }
        return std::nullopt;
    });
}

inline Vec3d unit_normal(const Revolved& shape, Vec3d unit) {
    return match(shape.profile, [&](const auto& profile) { return profile.normal(unit); });
}

inline void add_coordinates(SurfacePoint& point, const Revolved& shape, Vec3d unit) {
    const Transformd& place = shape.object_from_unit;
    const auto* disc = std::get_if<Disc>(&shape.profile);
    if (disc != nullptr ? !disc->is_polar : std::holds_alternative<Plane>(shape.profile)) {
        const double width = disc != nullptr ? 2 : 1;
        const double middle = disc != nullptr ? 0.5 : 0;
        point.uv = cast<float>(Vec2d{unit.x / width + middle, unit.y / width + middle});
        point.along_u = cast<float>(place.x * width);
        point.along_v = cast<float>(place.y * width);
        return;
    }
    const double radius = std::sqrt(square(unit.x) + square(unit.y));
    const Meridian meridian = match(
        shape.profile, [&](const auto& profile) { return profile.meridian({radius, unit.z}); });
    const double outwards = radius > 0 ? meridian.slope.radius / radius : 0;
    point.uv = cast<float>(Vec2d{turn_of(unit) / shape.sweep, meridian.v});
    point.along_u = cast<float>(place.vector({-unit.y, unit.x, 0})) * (2 * pi * shape.sweep);
    point.along_v =
        cast<float>(place.vector({unit.x * outwards, unit.y * outwards, meridian.slope.z}));
}

/// `position` lies on the shape, to within its own rounding.
inline SurfacePoint point_on(const Revolved& shape, Vec3f position, bool with_coordinates) {
    const Transformd& inverse = shape.unit_from_object;
    const Vec3d unit = inverse.point(cast<double>(position));
    const Vec3d n = unit_normal(shape, unit);
    const Vec3d outward = normalize(Vec3d{dot(inverse.x, n), dot(inverse.y, n), dot(inverse.z, n)});
    const Vec3f normal = cast<float>(shape.flipped ? -outward : outward);
    SurfacePoint point{position, normal, normal, rounding_error(position, normal, abs(position))};
    if (with_coordinates) add_coordinates(point, shape, unit);
    return point;
}

/// Uniform by area in unit space.
inline Vec3f sample_position(const Revolved& shape, Vec2f u) {
    const Ring ring = match(shape.profile, [&](const auto& p) { return p.at_share(u.y); });
    const double angle = 2 * std::numbers::pi * shape.sweep * u.x;
    return cast<float>(shape.object_from_unit.point(
        {ring.radius * std::cos(angle), ring.radius * std::sin(angle), ring.z}));
}

/// The area that the shape would have if it were stretched everywhere as it is at `position`: the
/// reciprocal of the density of `sample_position`.
inline float local_area(const Revolved& shape, Vec3f position) {
    const Vec3d unit = shape.unit_from_object.point(cast<double>(position));
    const double stretch =
        length(shape.object_from_unit.normal(normalize(unit_normal(shape, unit))));
    const double area = match(shape.profile, [](const auto& profile) { return profile.area(); });
    return static_cast<float>(area * shape.sweep * stretch);
}

}  // namespace balmer
