#include "balmer/model/luminaire.hpp"

#include <algorithm>

namespace balmer::model {
namespace {

/// The integral of one plane's intensity times the sine of gamma.
double flux_per_radian(const IntensityTable& table, std::size_t plane, double from_degrees,
                       double to_degrees) {
    const std::span<const float> values = table.plane(plane);
    double total = 0;
    for (std::size_t i = 0; i + 1 < values.size(); ++i) {
        const double start = radians(table.gamma_degrees[i]);
        const double end = radians(table.gamma_degrees[i + 1]);
        const double slope = (values[i + 1] - values[i]) / (end - start);
        const auto antiderivative = [&](double degrees) {
            const double gamma = std::clamp(radians(degrees), start, end);
            return slope * std::sin(gamma) -
                   (values[i] + slope * (gamma - start)) * std::cos(gamma);
        };
        total += std::max(antiderivative(to_degrees) - antiderivative(from_degrees), 0.0);
    }
    return total;
}

}  // namespace

std::string title_of(const Photometry& photometry) {
    if (!photometry.name.empty()) return photometry.name;
    return photometry.catalogue_number.empty() ? photometry.file.stem().string()
                                               : photometry.catalogue_number;
}

double intensity_at(const Photometry& photometry, double c_degrees, double gamma_degrees) {
    return photometry.table().at(cast<float>(Vec2d{c_degrees, gamma_degrees}));
}

double flux_of(const Photometry& photometry, double from_degrees, double to_degrees) {
    const std::vector<float>& planes = photometry.c_degrees;
    double total = 0;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const double before = i > 0 ? planes[i - 1] : planes.back() - 360.0;
        const double after = i + 1 < planes.size() ? planes[i + 1] : planes.front() + 360.0;
        total += radians((after - before) / 2) *
                 flux_per_radian(photometry.table(), i, from_degrees, to_degrees);
    }
    return total;
}

PeakIntensity peak_of(const Photometry& photometry) {
    const auto peak = std::ranges::max_element(photometry.intensities);
    const std::size_t index = peak - photometry.intensities.begin();
    const std::size_t count = photometry.gamma_degrees.size();
    return {*peak, photometry.c_degrees[index / count], photometry.gamma_degrees[index % count]};
}

double tilt_factor(const Photometry& photometry, double tilt_degrees) {
    const std::vector<float>& angles = photometry.tilt_degrees;
    if (angles.size() < 2) return angles.empty() ? 1 : photometry.tilt_factors.front();
    // A table that stops at 90° is of a lamp that burns the same either way up.
    if (angles.back() <= 90) tilt_degrees = std::min(tilt_degrees, 180 - tilt_degrees);
    const float angle = std::clamp(static_cast<float>(tilt_degrees), angles.front(), angles.back());
    return Bracket::among(angles, angle).of(photometry.tilt_factors);
}

}  // namespace balmer::model
