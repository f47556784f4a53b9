#pragma once

#include <cmath>

#include "balmer/math/vector.hpp"

namespace balmer {

/// An affine map, stored as the images of the axes and the origin. Name one `to_from_from`, so that
/// `a_from_b * b_from_c` reads as `a_from_c`. With no origin it serves as a 3x3 matrix of columns.
template <class T>
struct Transform {
    Vec3<T> x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin{};

    constexpr Vec3<T> vector(Vec3<T> v) const { return x * v.x + y * v.y + z * v.z; }
    constexpr Vec3<T> point(Vec3<T> p) const { return vector(p) + origin; }
    constexpr T determinant() const { return dot(x, cross(y, z)); }

    /// Maps a normal, keeping it on its side of the surface. A unit normal's image is as long as
    /// the factor by which the surface's area grows.
    constexpr Vec3<T> normal(Vec3<T> n) const {
        const Vec3<T> image = cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z;
        return determinant() < 0 ? -image : image;
    }

    friend constexpr Transform operator*(const Transform& a, const Transform& b) {
        return {a.vector(b.x), a.vector(b.y), a.vector(b.z), a.point(b.origin)};
    }
    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

using Transformf = Transform<float>;
using Transformd = Transform<double>;

template <class To, class From>
constexpr Transform<To> cast(const Transform<From>& t) {
    return {cast<To>(t.x), cast<To>(t.y), cast<To>(t.z), cast<To>(t.origin)};
}

/// The determinant must not be zero.
template <class T>
constexpr Transform<T> inverse(const Transform<T>& t) {
    const T determinant = t.determinant();
    const Vec3<T> a = cross(t.y, t.z) / determinant;
    const Vec3<T> b = cross(t.z, t.x) / determinant;
    const Vec3<T> c = cross(t.x, t.y) / determinant;
    return {{a.x, b.x, c.x},
            {a.y, b.y, c.y},
            {a.z, b.z, c.z},
            {-dot(a, t.origin), -dot(b, t.origin), -dot(c, t.origin)}};
}

/// Blends entry by entry, so a large rotation needs steps in between.
template <class T>
constexpr Transform<T> blend(const Transform<T>& a, const Transform<T>& b, T t) {
    return {mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t), mix(a.origin, b.origin, t)};
}

constexpr Transformd translation(Vec3d offset) { return {.origin = offset}; }

constexpr Transformd scaling(Vec3d factors) {
    return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, {}};
}

/// Anticlockwise when the unit vector `axis` points at the viewer.
inline Transformd rotation(Vec3d axis, double angle_radians) {
    const double cosine = std::cos(angle_radians);
    const double sine = std::sin(angle_radians);
    const auto turn = [&](Vec3d v) {
        return v * cosine + cross(axis, v) * sine + axis * (dot(axis, v) * (1 - cosine));
    };
    return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {}};
}

}  // namespace balmer
