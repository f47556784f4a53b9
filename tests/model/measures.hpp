#pragma once

#include <cmath>
#include <string_view>

#include "balmer/model/named_spectra.hpp"

#include "closeness.hpp"

namespace balmer::test {

inline double relative_error(double value, double expected) {
    return std::abs(value / expected - 1);
}

inline Vec3d chromaticity(Vec3d xyz) { return xyz / (xyz.x + xyz.y + xyz.z); }

inline model::Spectrum named(std::string_view name) { return model::named_spectrum(name).value(); }

/// The midpoint rule, which shares nothing with the library's quadrature.
template <class Function>
auto riemann_sum(double from, double to, int steps, const Function& f) {
    decltype(f(from)) sum{};
    const double width = (to - from) / steps;
    for (int i = 0; i < steps; ++i) sum += f(from + (i + 0.5) * width);
    return sum * width;
}

}  // namespace balmer::test
