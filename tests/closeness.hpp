#pragma once

// Ways to compare a result with what was expected.

#include <cmath>

#include <doctest/doctest.h>

#include "balmer/math/vector.hpp"

namespace balmer::test {

/// Equal to whatever differs from `expected` by less than that share of it. A plain `Approx` also
/// allows that share of 1, which is too much for small values.
inline doctest::Approx within(double share, double expected) {
    return doctest::Approx(expected).epsilon(share).scale(0);
}

inline bool near(Vec3d a, Vec3d b, double tolerance = 1e-9) { return length(a - b) < tolerance; }

inline double relative_gap(Vec3d found, Vec3d expected) {
    return length(found - expected) / length(expected);
}

/// The larger of two errors. Unlike std::max, it keeps a NaN.
inline double worse(double a, double b) { return std::isnan(a) || a > b ? a : b; }

inline double largest_difference(Vec3d a, Vec3d b) {
    const Vec3d difference = abs(a - b);
    return worse(difference.x, worse(difference.y, difference.z));
}

}  // namespace balmer::test
