#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "balmer/math/bounds.hpp"
#include "balmer/math/vector.hpp"

namespace balmer {

// Profiles of surfaces of revolution, in their unit space: radius 1 about the z axis. Each gives
// where a line crosses it, its normal, and v with the derivative by v; `at_share` is the ring below
// which a share of its area lies. Doubles keep a ground sphere kilometres wide as precise as a
// mesh.

/// Distances along a line, nearest first. NaN where there is no crossing.
using Crossings = std::array<double, 2>;

struct Ring {
    double radius = 0, z = 0;
};

struct Meridian {
    double v = 0;
    /// How the ring changes with v.
    Ring slope;
};

/// Where a line is at distance 1 from the origin, found from its closest approach so that a far
/// origin costs no precision (Haines et al. 2019, Ray Tracing Gems, chapter 7).
inline Crossings unit_distance_crossings(Vec3d origin, Vec3d direction) {
    const double inverse = 1 / length_squared(direction);
    const double closest = -dot(origin, direction) * inverse;
    const double half = std::sqrt((1 - length_squared(origin + direction * closest)) * inverse);
    return {closest - half, closest + half};
}

struct Sphere {
    float z_min = -1, z_max = 1;

    static Crossings crossings(Vec3d origin, Vec3d direction) {
        return unit_distance_crossings(origin, direction);
    }
    bool is_whole() const { return z_min <= -1 && z_max >= 1; }
    bool contains(Vec3d p) const { return is_whole() || (p.z >= z_min && p.z <= z_max); }
    static Vec3d normal(Vec3d p) { return p; }
    double area() const { return 2 * std::numbers::pi * (z_max - z_min); }

    Bounds bounds() const {
        if (is_whole()) return {{-1, -1, -1}, {1, 1, 1}};
        // A cap's place is the small difference of its sphere's centre and radius.
        constexpr double margin = 0x1p-21;
        const double radius = std::sqrt(1 - square(std::clamp<double>(0, z_min, z_max))) + margin;
        return {cast<float>(Vec3d{-radius, -radius, z_min - margin}),
                cast<float>(Vec3d{radius, radius, z_max + margin})};
    }

    Ring at_share(double share) const {
        const double z = mix<double>(z_min, z_max, share);
        return {std::sqrt(std::max(1 - z * z, 0.0)), z};
    }

    Meridian meridian(Ring ring) const {
        const double first = std::asin(z_min);
        const double span = std::asin(z_max) - first;
        return {(std::atan2(ring.z, ring.radius) - first) / span,
                {-ring.z * span, ring.radius * span}};
    }
};

struct Disc {
    float inner_radius = 0;
    /// If not, its coordinates are those of the square round it.
    bool is_polar = false;

    static Crossings crossings(Vec3d origin, Vec3d direction) {
        return {-origin.z / direction.z, std::numeric_limits<double>::quiet_NaN()};
    }
    bool contains(Vec3d p) const {
        const double radius_squared = square(p.x) + square(p.y);
        return radius_squared <= 1 && radius_squared >= square(inner_radius);
    }
    static Vec3d normal(Vec3d /*p*/) { return {0, 0, 1}; }
    static Bounds bounds() { return {{-1, -1, 0}, {1, 1, 0}}; }
    double area() const { return std::numbers::pi * (1 - square<double>(inner_radius)); }

    Ring at_share(double share) const {
        return {std::sqrt(mix(square<double>(inner_radius), 1.0, share)), 0};
    }

    Meridian meridian(Ring ring) const {
        return {(1 - ring.radius) / (1 - inner_radius), {inner_radius - 1, 0}};
    }
};

struct Cylinder {
    static Crossings crossings(Vec3d origin, Vec3d direction) {
        return unit_distance_crossings({origin.x, origin.y, 0}, {direction.x, direction.y, 0});
    }
    static bool contains(Vec3d p) { return p.z >= 0 && p.z <= 1; }
    static Vec3d normal(Vec3d p) { return {p.x, p.y, 0}; }
    static Bounds bounds() { return {{-1, -1, 0}, {1, 1, 1}}; }
    static double area() { return 2 * std::numbers::pi; }
    static Ring at_share(double share) { return {1, share}; }
    static Meridian meridian(Ring ring) { return {ring.z, {0, 1}}; }
};

/// The bowl z = x² + y².
struct Paraboloid {
    float z_min = 0, z_max = 1;

    static Crossings crossings(Vec3d origin, Vec3d direction) {
        const double a = square(direction.x) + square(direction.y);
        const double half_b = origin.x * direction.x + origin.y * direction.y - direction.z / 2;
        const double c = square(origin.x) + square(origin.y) - origin.z;
        // This form has no cancellation, and gives the one root of a line along the axis.
        const double q = -half_b - std::copysign(std::sqrt(square(half_b) - a * c), half_b);
        const auto [near, far] = std::minmax({q / a, c / q});
        return {near, far};
    }
    bool contains(Vec3d p) const { return (z_min <= 0 || p.z >= z_min) && p.z <= z_max; }
    static Vec3d normal(Vec3d p) { return {2 * p.x, 2 * p.y, -1}; }
    double area() const { return std::numbers::pi / 6 * (swept(z_max) - swept(z_min)); }

    Bounds bounds() const {
        const float radius = std::sqrt(z_max);
        return {{-radius, -radius, z_min}, {radius, radius, z_max}};
    }

    Ring at_share(double share) const {
        const double z =
            std::max(square(std::cbrt(mix(swept(z_min), swept(z_max), share))) - 1, 0.0) / 4;
        return {std::sqrt(z), z};
    }

    Meridian meridian(Ring ring) const {
        const double span = z_max - z_min;
        return {(ring.z - z_min) / span, {span / (2 * std::max(ring.radius, 1e-9)), span}};
    }

private:
    static double swept(double z) { return std::pow(1 + 4 * z, 1.5); }
};

/// The plane z = 0, as a disc too wide for its rim to be seen. Its coordinates are x and y.
struct Plane {
    float radius = 0;

    static Crossings crossings(Vec3d origin, Vec3d direction) {
        return Disc::crossings(origin, direction);
    }
    bool contains(Vec3d p) const { return square(p.x) + square(p.y) <= square<double>(radius); }
    static Vec3d normal(Vec3d p) { return Disc::normal(p); }
    Bounds bounds() const { return {{-radius, -radius, 0}, {radius, radius, 0}}; }
    double area() const { return std::numbers::pi * square<double>(radius); }
    Ring at_share(double share) const { return {radius * std::sqrt(share), 0}; }
    static Meridian meridian(Ring ring) { return {ring.radius, {1, 0}}; }
};

}  // namespace balmer
