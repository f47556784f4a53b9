#include <algorithm>
#include <cmath>
#include <vector>

#include "balmer/spectrum/cie.hpp"
#include "balmer/study/metrics.hpp"

#include "weigh.hpp"

namespace balmer::study {
namespace {

/// A point of the Planckian locus. `tangent` is of unit length, and points to lower temperatures.
struct LocusPoint {
    double mired = 0;
    Vec2d uv, tangent;

    double along(Vec2d colour) const {
        return (colour.x - uv.x) * tangent.x + (colour.y - uv.y) * tangent.y;
    }
    double above(Vec2d colour) const {
        return (colour.y - uv.y) * tangent.x - (colour.x - uv.x) * tangent.y;
    }
};

/// Dense enough that the locus is straight between points, to 1e-6.
std::vector<LocusPoint> planckian_locus() {
    constexpr int step = 2, first_mired = 10, last_mired = 1000;
    std::vector<LocusPoint> locus;
    for (int mired = first_mired - step; mired <= last_mired + step; mired += step) {
        const LightSpectrum radiator = planckian(1e6 / mired, visible_from_nm, visible_to_nm);
        locus.push_back({static_cast<double>(mired), uv_of(cie_1931_observer().xyz(radiator))});
    }
    for (std::size_t i = 1; i + 1 < locus.size(); ++i) {
        const Vec2d chord = locus[i + 1].uv - locus[i - 1].uv;
        locus[i].tangent = chord * (1 / std::hypot(chord.x, chord.y));
    }
    return {locus.begin() + 1, locus.end() - 1};
}

}  // namespace

LightSpectrum planckian(double kelvin, int from_nm, int to_nm) {
    constexpr double second_radiation_constant_nm_k = 1.4388e7;
    LightSpectrum light{from_nm, std::vector<double>(to_nm - from_nm + 1)};
    for (int nm = from_nm; nm <= to_nm; ++nm) {
        const double x = second_radiation_constant_nm_k / (nm * kelvin);
        light.values[nm - from_nm] = square(square(x)) * x / (std::exp(x) - 1);
    }
    return light;
}

// Robertson's method (1968), on a table fine enough to agree with the definition.
std::optional<ColourTemperature> colour_temperature(Vec3d xyz) {
    constexpr double furthest_white = 0.05;
    if (!(xyz.y > 0)) return std::nullopt;
    static const std::vector<LocusPoint> locus = planckian_locus();
    const Vec2d uv = uv_of(xyz);
    const auto after = std::partition_point(
        locus.begin(), locus.end(), [&](const LocusPoint& point) { return point.along(uv) > 0; });
    if (after == locus.begin() || after == locus.end()) return std::nullopt;

    const LocusPoint &hotter = after[-1], &cooler = *after;
    const double share = hotter.along(uv) / (hotter.along(uv) - cooler.along(uv));
    const double duv = mix(hotter.above(uv), cooler.above(uv), share);
    if (!(std::abs(duv) <= furthest_white)) return std::nullopt;
    return ColourTemperature{1e6 / mix(hotter.mired, cooler.mired, share), duv};
}

}  // namespace balmer::study
