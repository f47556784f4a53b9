#include "balmer/model/spectrum.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "balmer/math/match.hpp"
#include "balmer/spectrum/cie.hpp"
#include "balmer/spectrum/rgb.hpp"
#include "balmer/spectrum/rgb_fit.hpp"

#include "curves.hpp"

namespace balmer::model {
namespace {

RgbSpectrum refined(Vec3d rgb, const Sigmoid& from_table) {
    constexpr int most_evaluations = 24;
    const bool flat = from_table == Sigmoid{.scale = from_table.scale};
    return {flat ? from_table : fit_sigmoid(rgb, from_table, most_evaluations)};
}

using Wavelengths = std::vector<double>;

/// A formula can turn anywhere, so it is tried at every nm.
Wavelengths turning_points(const SellmeierSpectrum& /*index*/) {
    Wavelengths wavelengths(
        static_cast<std::size_t>(longest_wavelength_nm - shortest_wavelength_nm));
    std::iota(wavelengths.begin(), wavelengths.end(), shortest_wavelength_nm);
    return wavelengths;
}

/// The vertex of the parabola, whose argument runs from -1 to 1 over the visible range.
Wavelengths turning_points(const RgbSpectrum& rgb) {
    if (rgb.sigmoid.quadratic == 0) return {};
    const double vertex = -0.5 * rgb.sigmoid.linear / rgb.sigmoid.quadratic;
    return {mix(visible_from_nm, visible_to_nm, (vertex + 1) / 2)};
}

Wavelengths turning_points(const TableSpectrum& table) {
    Wavelengths wavelengths;
    wavelengths.reserve(table.points.size());
    for (const SpectrumPoint& point : table.points) wavelengths.push_back(point.wavelength_nm);
    return wavelengths;
}

Wavelengths turning_points(const BlackbodySpectrum& blackbody) {
    return {curves::second_radiation_constant / (curves::planck_peak_exponent * blackbody.kelvin)};
}

Wavelengths turning_points(const GaussianSpectrum& gaussian) { return {gaussian.centre_nm}; }
Wavelengths turning_points(const ConstantSpectrum& /*constant*/) { return {}; }
Wavelengths turning_points(const LineSpectrum& /*lines*/) { return {}; }

bool has_pole(const SellmeierSpectrum& index) {
    return std::any_of(index.terms.begin(), index.terms.end(), [&](const auto& term) {
        return term.strength != 0 && term.pole_um2 >= square(index.from_nm * 1e-3) &&
               term.pole_um2 <= square(index.to_nm * 1e-3);
    });
}

}  // namespace

RgbSpectrum rgb_reflectance(Vec3d rgb) {
    const Vec3d clamped = min(max(Vec3d{}, rgb), {1, 1, 1});
    return refined(clamped, sigmoid_for_reflectance(cast<float>(clamped)));
}

RgbSpectrum rgb_unbounded(Vec3d rgb) {
    return refined(max(Vec3d{}, rgb), sigmoid_for_unbounded(cast<float>(rgb)));
}

Spectrum dispersive_index(double at_d_line, double dispersion) {
    if (dispersion == 0) return ConstantSpectrum{at_d_line};
    constexpr double f_line_nm = 486.13, d_line_nm = 587.56, c_line_nm = 656.27;
    const auto term = [](double nm) { return 1 / square(nm); };
    const double slope = (at_d_line - 1) * dispersion / 20 / (term(f_line_nm) - term(c_line_nm));
    TableSpectrum table;
    for (int nm = shortest_wavelength_nm; nm <= longest_wavelength_nm; nm += nm < 830 ? 2 : 10) {
        const double index = at_d_line + slope * (term(nm) - term(d_line_nm));
        table.points.push_back({static_cast<double>(nm), std::clamp(index, 1.0, 4.0)});
    }
    return table;
}

// The generic cases below choose among overloads, so a new alternative still fails to compile.

double value_at(const Spectrum& spectrum, double wavelength_nm) {
    return match(spectrum, [&](const auto& curve) { return curves::value(curve, wavelength_nm); });
}

double mean_value(const Spectrum& spectrum, double from_nm, double to_nm) {
    if (from_nm == to_nm) return value_at(spectrum, from_nm);
    // Rounding must not lift a constant 1 above 1.
    if (const auto* constant = boost::variant2::get_if<ConstantSpectrum>(&spectrum))
        return constant->value;
    const double area = match(spectrum, [&](const auto& curve) {
        return curves::integral(curve, from_nm, to_nm, [](double /*nm*/) { return 1.0; });
    });
    return area / (to_nm - from_nm);
}

ValueRange value_range(const Spectrum& spectrum) {
    const auto* index = boost::variant2::get_if<SellmeierSpectrum>(&spectrum);
    if (index != nullptr && has_pole(*index)) return {0, std::numeric_limits<double>::infinity()};

    const double first = value_at(spectrum, shortest_wavelength_nm);
    const double last = value_at(spectrum, longest_wavelength_nm);
    ValueRange range{std::min(first, last), std::max(first, last)};
    for (const double nm :
         match(spectrum, [](const auto& curve) { return turning_points(curve); })) {
        const double value =
            value_at(spectrum, std::clamp(nm, shortest_wavelength_nm, longest_wavelength_nm));
        range = {std::min(range.lowest, value), std::max(range.highest, value)};
    }
    return range;
}

}  // namespace balmer::model
