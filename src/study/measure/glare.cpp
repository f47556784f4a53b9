#include "glare.hpp"

namespace balmer::study {
namespace {

/// Guth's index above the line of sight and Iwata's below it, in the forms that evalglare uses.
double position_index(Vec3d direction) {
    const double sigma = std::acos(std::min(direction.z, 1.0));
    const double tau = std::atan2(std::abs(direction.y), direction.x);
    const double s = in_degrees(sigma);
    const double t = in_degrees(tau);
    const double guth = (35.2 - 0.31889 * t - 1.22 * std::exp(-2 * t / 9)) * s / 1e3 +
                        (21 + 0.26667 * t - 0.002963 * t * t) * s * s / 1e5;
    const double beta = in_degrees(std::atan2(
        std::sin(sigma) * std::sqrt(1 + 0.3225 * square(std::cos(tau))), std::cos(sigma)));
    const double iwata = 6.49 * beta / 1e3 + 21 * beta * beta / 1e5;
    return std::min(std::exp(direction.x >= 0 ? guth : iwata), 16.0);
}

double glare_sum(std::span<const ViewPatch> view, double threshold) {
    double sum = 0;
    for (const auto& [direction, solid_angle, luminance] : view) {
        if (luminance > threshold)
            sum += square(luminance / position_index(cast<double>(direction))) * solid_angle;
    }
    return sum;
}

}  // namespace

GlareSources glare_sources(const MeterBench& bench, const Meter& eye, bool rates_lamps,
                           const MeterOptions& options) {
    constexpr double threshold = 2000;
    GlareSources sources{glare_sum(bench.scan(eye, LightReach::all, options.seed), threshold)};
    if (!rates_lamps) return sources;
    constexpr LightReach direct = LightReach::straight_from_lamps;
    sources.lamps = glare_sum(bench.scan(eye, direct, options.seed), 0);
    const Measurement lamps = bench.read({&eye, 1}, std::array{std::size_t{1}}, direct, options);
    sources.lamp_lux = lamps.readings.front().value.x;
    sources.lamp_lux_error = lamps.readings.front().error.x;
    return sources;
}

std::optional<double> unified_glare_rating(const GlareSources& sources, double lux,
                                           double lux_error) {
    const double indirect = lux - sources.lamp_lux;
    const double doubt = 4 * std::hypot(lux_error, sources.lamp_lux_error) + 1e-5 * lux;
    if (!(sources.lamps > 0 && indirect > doubt)) return std::nullopt;
    return 8 * std::log10(0.25 * std::numbers::pi / indirect * sources.lamps);
}

double daylight_glare_probability(const GlareSources& sources, double lux) {
    const double contrast = lux > 0 ? sources.bright / std::pow(lux, 1.87) : 0;
    const double probability =
        std::min(5.87e-5 * lux + 0.092 * std::log10(1 + contrast) + 0.159, 1.0);
    return lux < 1000 ? probability / (1 + std::exp(4 - 0.024 * lux)) : probability;
}

}  // namespace balmer::study
