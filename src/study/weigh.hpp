#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "balmer/study/light_spectrum.hpp"

namespace balmer::study {

/// The range of the tables of CIE S 026, CIE 13.3 and TM-30.
inline constexpr int tables_from_nm = 380;
inline constexpr int tables_to_nm = 780;

/// Unlike `inner_product`, this may add in any order, which is several times quicker.
inline double dot_product(std::span<const double> a, std::span<const double> b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

/// The light times weights at each nm from `from_nm`, summed where the two overlap.
inline double weighted_sum(const LightSpectrum& light, int from_nm,
                           std::span<const double> weights) {
    const int first = std::max(light.from_nm, from_nm);
    const auto end =
        std::min(light.from_nm + std::ssize(light.values), from_nm + std::ssize(weights));
    if (end <= first) return 0;
    return dot_product(std::span(light.values).subspan(first - light.from_nm, end - first),
                       weights.subspan(first - from_nm));
}

/// The x, y and z of an observer, at each nm from `from_nm`.
struct Observer {
    int from_nm = 0;
    std::array<std::span<const double>, 3> curves;

    Vec3d xyz(const LightSpectrum& light) const {
        return {weighted_sum(light, from_nm, curves[0]), weighted_sum(light, from_nm, curves[1]),
                weighted_sum(light, from_nm, curves[2])};
    }
};

const Observer& cie_1931_observer();

/// CIE 1960.
inline Vec2d uv_of(Vec3d xyz) {
    const double sum = xyz.x + 15 * xyz.y + 3 * xyz.z;
    return {4 * xyz.x / sum, 6 * xyz.y / sum};
}

/// On no particular scale, with the radiation constant that the CIE has fixed for colorimetry.
LightSpectrum planckian(double kelvin, int from_nm, int to_nm);

}  // namespace balmer::study
