// The half of balmer/model/spectrum.hpp that reads a spectrum as emission.

#include <algorithm>
#include <cmath>

#include "balmer/math/match.hpp"
#include "balmer/model/spectrum.hpp"
#include "balmer/spectrum/cie.hpp"

#include "curves.hpp"

namespace balmer::model {
namespace {

constexpr auto unweighted = [](double /*wavelength_nm*/) { return 1.0; };

/// What turns an RGB spectrum into its emission.
double white_light(double wavelength_nm) { return cie_d65(wavelength_nm) / 100; }

/// The sum of `part(start, end)` over a range that is cut at each multiple of `step`.
template <class Part>
auto sum_between_knots(double from, double to, double step, const Part& part) {
    decltype(part(from, to)) sum{};
    for (int knot = static_cast<int>(from / step); from < to && knot * step < to; ++knot) {
        sum += part(std::max(from, knot * step), std::min(to, (knot + 1) * step));
    }
    return sum;
}

template <class Weight>
auto rgb_power(const RgbSpectrum& rgb, double from_nm, double to_nm, const Weight& weight) {
    const auto lit = [&](double nm) { return weight(nm) * white_light(nm); };
    return sum_between_knots(
        std::max(from_nm, daylight_from_nm), std::min(to_nm, daylight_to_nm), daylight_step_nm,
        [&](double start, double end) { return curves::integral(rgb, start, end, lit); });
}

/// The weighted power in a range, leaving out lines.
template <class Weight>
auto continuous_power(const Spectrum& spectrum, double from_nm, double to_nm,
                      const Weight& weight) {
    const double from = std::max(from_nm, shortest_wavelength_nm);
    const double to = std::min(to_nm, longest_wavelength_nm);
    const auto power = [&](const auto& curve) { return curves::integral(curve, from, to, weight); };
    return match(
        spectrum, [&](const ConstantSpectrum& constant) { return power(constant); },
        [&](const RgbSpectrum& rgb) { return rgb_power(rgb, from, to, weight); },
        [&](const BlackbodySpectrum& blackbody) { return power(blackbody); },
        [&](const TableSpectrum& table) { return power(std::span{table.points}); },
        [&](const LineSpectrum& lines) { return power(lines); },
        [&](const GaussianSpectrum& gaussian) { return power(gaussian); },
        [&](const SellmeierSpectrum& index) { return power(index); });
}

template <class Weight>
auto line_power(const Spectrum& spectrum, double from_nm, double to_nm, const Weight& weight) {
    decltype(weight(from_nm)) sum{};
    for (const auto& [nm, watts] : emission_lines(spectrum)) {
        if (nm >= from_nm && nm <= to_nm) sum += weight(nm) * watts;
    }
    return sum;
}

template <class Weight>
double total_power(const Spectrum& spectrum, double from_nm, double to_nm, const Weight& weight) {
    return continuous_power(spectrum, from_nm, to_nm, weight) +
           line_power(spectrum, from_nm, to_nm, weight);
}

double emission_at(const Spectrum& spectrum, double nm) {
    if (nm < shortest_wavelength_nm || nm > longest_wavelength_nm) return 0;
    const double value = value_at(spectrum, nm);
    return match(
        spectrum, [&](const ConstantSpectrum&) { return value; },
        [&](const RgbSpectrum&) { return value * white_light(nm); },
        [&](const BlackbodySpectrum&) { return value; },
        [&](const TableSpectrum& table) { return curves::covers(table, nm) ? value : 0; },
        [&](const LineSpectrum&) { return value; }, [&](const GaussianSpectrum&) { return value; },
        [&](const SellmeierSpectrum&) { return value; });
}

/// One nm of white light, over which an RGB spectrum is as good as straight.
struct Step {
    double centre_nm = 0, lumens = 0;
};

std::vector<Step> steps_of_white() {
    std::vector<Step> steps;
    for (int start = visible_from_nm; start < visible_to_nm; ++start) {
        const auto seen = [&](double power) {
            return rgb_power({}, start, start + 1,
                             [&](double nm) { return cie_xyz(nm).y * std::pow(nm, power); });
        };
        steps.push_back({seen(1) / seen(0), seen(0) * lumens_per_watt});
    }
    return steps;
}

}  // namespace

double mean_emission(const Spectrum& spectrum, double from_nm, double to_nm) {
    if (from_nm == to_nm) return emission_at(spectrum, from_nm);
    return continuous_power(spectrum, from_nm, to_nm, unweighted) / (to_nm - from_nm);
}

std::span<const SpectrumPoint> emission_lines(const Spectrum& spectrum) {
    const auto* lines = boost::variant2::get_if<LineSpectrum>(&spectrum);
    return lines != nullptr ? lines->lines : std::span<const SpectrumPoint>{};
}

double radiant_flux_watts(const Spectrum& spectrum) {
    return total_power(spectrum, shortest_wavelength_nm, longest_wavelength_nm, unweighted);
}

double luminous_flux_lumens(const Spectrum& spectrum) {
    const auto* rgb = boost::variant2::get_if<RgbSpectrum>(&spectrum);
    if (rgb == nullptr) return emission_xyz(spectrum).y;
    // A scene may have 100,000 lights, each of its own colour. They share the integrals of white.
    static const std::vector<Step> steps = steps_of_white();
    double lumens = 0;
    for (const Step& step : steps) lumens += step.lumens * rgb->sigmoid(step.centre_nm);
    return lumens;
}

double photon_flux_micromoles(const Spectrum& spectrum) {
    return total_power(spectrum, 400, 700, [](double nm) { return nm; }) / joule_nm_per_micromole;
}

Vec3d emission_xyz(const Spectrum& spectrum) {
    // The observer is linear only within each nm.
    const Vec3d continuous =
        sum_between_knots(visible_from_nm, visible_to_nm, 1, [&](double start, double end) {
            const Vec3d first = cie_xyz(start), last = cie_xyz(end);
            return continuous_power(spectrum, start, end,
                                    [&](double nm) { return mix(first, last, nm - start); });
        });
    return (continuous + line_power(spectrum, visible_from_nm, visible_to_nm, cie_xyz)) *
           lumens_per_watt;
}

}  // namespace balmer::model
