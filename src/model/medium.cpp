#include "balmer/model/medium.hpp"

#include <algorithm>
#include <cmath>

namespace balmer::model {
namespace {

/// The absorption that leaves `transmittance` of the light after `distance`.
struct BeerLambert {
    const Spectrum& transmittance;
    double distance;

    SpectrumPoint at(double nm) const {
        // No finite absorption leaves nothing.
        constexpr double darkest = 1e-9;
        const double left = std::clamp(value_at(transmittance, nm), darkest, 1.0);
        return {nm, std::log(1 / left) / distance};
    }

    /// Adds `last`, after enough points that straight lines between them follow the curve.
    void add_points(std::vector<SpectrumPoint>& points, SpectrumPoint last) const {
        constexpr double tolerance = 1e-4;
        constexpr double finest_step_nm = 1e-3;
        const SpectrumPoint first = points.back();
        const SpectrumPoint middle = at((first.wavelength_nm + last.wavelength_nm) / 2);
        const double error = std::abs((first.value + last.value) / 2 - middle.value);
        if (error <= tolerance * std::max(middle.value, 1 / distance) ||
            last.wavelength_nm - first.wavelength_nm < finest_step_nm) {
            points.push_back(last);
            return;
        }
        add_points(points, middle);
        add_points(points, last);
    }
};

/// Rising wavelengths over the whole range, between which the spectrum hides no feature.
std::vector<double> knots_of(const Spectrum& spectrum) {
    constexpr int step_nm = 5;
    std::vector<double> knots;
    for (int nm = shortest_wavelength_nm; nm <= longest_wavelength_nm; nm += step_nm) {
        knots.push_back(nm);
    }
    if (const auto* table = get_if<TableSpectrum>(&spectrum)) {
        for (const SpectrumPoint& point : table->points) knots.push_back(point.wavelength_nm);
    }
    if (const auto* bell = get_if<GaussianSpectrum>(&spectrum)) {
        knots.push_back(bell->centre_nm);
    }
    std::ranges::sort(knots);
    knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
    return knots;
}

}  // namespace

Spectrum absorption_of(const Spectrum& transmittance, double distance) {
    const BeerLambert law{transmittance, distance};
    const std::vector<double> knots = knots_of(transmittance);
    TableSpectrum table{{law.at(knots.front())}};
    const ValueRange range = value_range(transmittance);
    if (range.lowest == range.highest) return ConstantSpectrum{table.points.front().value};
    for (const double nm : std::span(knots).subspan(1)) law.add_points(table.points, law.at(nm));
    return table;
}

}  // namespace balmer::model
