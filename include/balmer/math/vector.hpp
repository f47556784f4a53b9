#pragma once

#include <algorithm>
#include <cmath>

#include "balmer/math/maybe.hpp"
#include "balmer/math/scalar.hpp"

namespace balmer {

/// g++ 12 keeps a `const` local struct in memory unless it has a mutable member, and the copies
/// that follow stall the processor. This one takes no room.
struct KeepInRegisters {};

template <class T>
struct Vec2 {
    T x{}, y{};

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, T s) { return {a.x * s, a.y * s}; }
    friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

/// A point, a direction or a colour triple. Products of two vectors are per component.
template <class T>
struct Vec3 {
    T x{}, y{}, z{};
    [[no_unique_address]] mutable KeepInRegisters unused{};

    constexpr T operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr Vec3 operator-() const { return {-x, -y, -z}; }
    constexpr Vec3& operator+=(Vec3 b) { return *this = *this + b; }

    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
    friend constexpr Vec3 operator/(Vec3 a, T s) { return a * (1 / s); }
    friend constexpr bool operator==(Vec3 a, Vec3 b) {
        return a.x == b.x && a.y == b.y && a.z == b.z;
    }
};

using Vec2f = Vec2<float>;
using Vec2d = Vec2<double>;
using Vec2i = Vec2<int>;
using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

template <class To, class From>
constexpr Vec2<To> cast(Vec2<From> v) {
    return {static_cast<To>(v.x), static_cast<To>(v.y)};
}

template <class To, class From>
constexpr Vec3<To> cast(Vec3<From> v) {
    return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}

template <class T>
constexpr T dot(Vec3<T> a, Vec3<T> b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vec3<T> cross(Vec3<T> a, Vec3<T> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
constexpr T length_squared(Vec3<T> v) {
    return dot(v, v);
}

template <class T>
T length(Vec3<T> v) {
    return std::sqrt(dot(v, v));
}

template <class T>
Vec3<T> normalize(Vec3<T> v) {
    return v / length(v);
}

/// For a vector that only rounding keeps from unit length.
template <class T>
constexpr Vec3<T> renormalize(Vec3<T> v) {
    return v * ((3 - length_squared(v)) / 2);
}

template <class T>
Vec3<T> abs(Vec3<T> v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

template <class T>
constexpr Vec3<T> min(Vec3<T> a, Vec3<T> b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

template <class T>
constexpr Vec3<T> max(Vec3<T> a, Vec3<T> b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

template <class T>
constexpr T max_component(Vec3<T> v) {
    return std::max(v.x, std::max(v.y, v.z));
}

/// The first, if several are equal.
template <class T>
constexpr int largest_axis(Vec3<T> v) {
    return v.x == max_component(v) ? 0 : v.y == max_component(v) ? 1 : 2;
}

template <class T>
bool is_finite(Vec3<T> v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// `v` or its opposite, whichever lies on the side of `reference`.
template <class T>
constexpr Vec3<T> facing(Vec3<T> v, Vec3<T> reference) {
    return dot(v, reference) < 0 ? -v : v;
}

}  // namespace balmer
