#pragma once

#include <cmath>

#include "balmer/math/vector.hpp"

namespace balmer {

/// A right-handed orthonormal basis.
template <class T>
struct Frame {
    Vec3<T> x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};

    /// Any basis about the unit vector `z` (Duff et al. 2017, "Building an Orthonormal Basis,
    /// Revisited").
    static Frame about(Vec3<T> z) {
        const T sign = std::copysign(T{1}, z.z);
        const T a = -1 / (sign + z.z);
        const T b = z.x * z.y * a;
        return {
            {1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
    }

    /// The basis about `z` whose x lies nearest to `tangent`, which may be zero or along `z`.
    static Frame about(Vec3<T> z, Vec3<T> tangent) {
        const Vec3<T> across = cross(z, tangent);
        if (!(length_squared(across) > T{1e-8F} * length_squared(tangent))) return about(z);
        const Vec3<T> y = normalize(across);
        return {cross(y, z), y, z};
    }

    Vec3<T> to_local(Vec3<T> v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
    Vec3<T> from_local(Vec3<T> v) const { return x * v.x + y * v.y + z * v.z; }
};

using Framef = Frame<float>;
using Framed = Frame<double>;

}  // namespace balmer
