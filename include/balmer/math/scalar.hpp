#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace balmer {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float inv_pi = std::numbers::inv_pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float just_below_one = 0x1.fffffep-1F;

template <class T>
constexpr T square(const T& x) {
    return x * x;
}

/// Unlike std::lerp, this is branch-free and also blends vectors and spectra.
template <class T, class Weight>
constexpr T mix(const T& a, const T& b, const Weight& t) {
    return a + (b - a) * t;
}

/// For values that only rounding can make negative.
inline float safe_sqrt(float x) { return std::sqrt(std::max(x, 0.0F)); }

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }
constexpr double in_degrees(double angle_radians) { return angle_radians / radians(1); }

}  // namespace balmer
