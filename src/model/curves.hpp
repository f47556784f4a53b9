#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "balmer/model/spectrum.hpp"

/// Each kind of spectrum as a function of wavelength: its `value`, and its `integral` against a
/// weight. A weight returns a number or a vector, and must be smooth over the range integrated.
namespace balmer::model::curves {

/// Planck's second radiation constant, hc / k, in nm K.
inline constexpr double second_radiation_constant = 1.438776877e7;
/// Wien's law: the second radiation constant over λT at the peak of Planck's law.
inline constexpr double planck_peak_exponent = 4.965114231744276;

/// Gauss and Legendre's three-point rule, on equal pieces no longer than `step`. It is exact up to
/// the fifth degree. An empty or reversed range gives zero.
template <class Function>
auto quadrature(double from, double to, double step, const Function& f) {
    decltype(f(from)) sum{};
    if (!(to > from)) return sum;
    const int pieces = to - from <= step ? 1 : static_cast<int>(std::ceil((to - from) / step));
    const double width = (to - from) / pieces;
    const double offset = width * std::sqrt(0.15);
    for (int i = 0; i < pieces; ++i) {
        const double middle = from + (i + 0.5) * width;
        sum += (f(middle - offset) + f(middle + offset)) * 5.0 + f(middle) * 8.0;
    }
    return sum * (width / 18);
}

/// The first point past a wavelength.
inline auto point_after(std::span<const SpectrumPoint> points, double wavelength_nm) {
    return std::partition_point(points.begin(), points.end(), [&](const SpectrumPoint& point) {
        return point.wavelength_nm <= wavelength_nm;
    });
}

inline double between(const SpectrumPoint& a, const SpectrumPoint& b, double wavelength_nm) {
    return mix(a.value, b.value,
               (wavelength_nm - a.wavelength_nm) / (b.wavelength_nm - a.wavelength_nm));
}

inline bool covers(const TableSpectrum& table, double wavelength_nm) {
    return !table.points.empty() && wavelength_nm >= table.points.front().wavelength_nm &&
           wavelength_nm <= table.points.back().wavelength_nm;
}

inline double value(const ConstantSpectrum& constant, double /*wavelength_nm*/) {
    return constant.value;
}

inline double value(const RgbSpectrum& rgb, double wavelength_nm) {
    return rgb.sigmoid(wavelength_nm);
}

inline double value(const BlackbodySpectrum& blackbody, double wavelength_nm) {
    const auto planck = [](double x) { return square(square(x)) * x / std::expm1(x); };
    constexpr double exponent_that_overflows = 700;
    const double exponent = second_radiation_constant / (wavelength_nm * blackbody.kelvin);
    return exponent < exponent_that_overflows ? planck(exponent) / planck(planck_peak_exponent) : 0;
}

inline double value(const TableSpectrum& table, double wavelength_nm) {
    const std::span<const SpectrumPoint> points = table.points;
    if (points.empty() || (table.zero_outside && !covers(table, wavelength_nm))) return 0;
    const auto after = point_after(points, wavelength_nm);
    if (after == points.begin()) return points.front().value;
    if (after == points.end()) return points.back().value;
    return between(after[-1], *after, wavelength_nm);
}

inline double value(const LineSpectrum& /*lines*/, double /*wavelength_nm*/) { return 0; }

inline double value(const GaussianSpectrum& gaussian, double wavelength_nm) {
    return gaussian.peak *
           std::exp(-0.5 * square((wavelength_nm - gaussian.centre_nm) / gaussian.sigma_nm));
}

inline double value(const SellmeierSpectrum& index, double wavelength_nm) {
    const double um2 = square(std::clamp(wavelength_nm, index.from_nm, index.to_nm) * 1e-3);
    double index_squared = index.constant;
    for (const auto& term : index.terms)
        index_squared += term.strength * um2 / (um2 - term.pole_um2);
    return std::sqrt(std::max(0.0, index_squared));
}

/// For a curve that is smooth over any `step` nm of the range.
template <class Curve, class Weight>
auto smooth_integral(const Curve& curve, double from, double to, double step,
                     const Weight& weight) {
    return quadrature(from, to, step, [&](double nm) { return weight(nm) * value(curve, nm); });
}

template <class Weight>
auto integral(const ConstantSpectrum& constant, double from, double to, const Weight& weight) {
    return smooth_integral(constant, from, to, to - from, weight);
}

template <class Weight>
auto integral(const RgbSpectrum& rgb, double from, double to, const Weight& weight) {
    // Saturated colours have edges about this wide.
    return smooth_integral(rgb, from, to, 2.5, weight);
}

template <class Weight>
auto integral(const BlackbodySpectrum& blackbody, double from, double to, const Weight& weight) {
    return smooth_integral(blackbody, from, to, 10, weight);
}

/// Over the part of the range that lies between the points.
template <class Weight>
auto integral(std::span<const SpectrumPoint> points, double from, double to, const Weight& weight) {
    decltype(weight(from)) sum{};
    if (points.empty()) return sum;
    auto after = std::max(point_after(points, from), points.begin() + 1);
    for (; after != points.end() && after[-1].wavelength_nm < to; ++after) {
        const double start = std::max(from, after[-1].wavelength_nm);
        const double end = std::min(to, after->wavelength_nm);
        sum += quadrature(start, end, end - start,
                          [&](double nm) { return weight(nm) * between(after[-1], *after, nm); });
    }
    return sum;
}

template <class Weight>
auto integral(const TableSpectrum& table, double from, double to, const Weight& weight) {
    const auto inside = integral(std::span{table.points}, from, to, weight);
    if (table.zero_outside || table.points.empty()) return inside;
    const SpectrumPoint &first = table.points.front(), &last = table.points.back();
    return inside +
           integral(ConstantSpectrum{first.value}, from, std::min(to, first.wavelength_nm),
                    weight) +
           integral(ConstantSpectrum{last.value}, std::max(from, last.wavelength_nm), to, weight);
}

template <class Weight>
auto integral(const LineSpectrum& /*lines*/, double from, double /*to*/, const Weight& weight) {
    return decltype(weight(from)){};
}

template <class Weight>
auto integral(const GaussianSpectrum& gaussian, double from, double to, const Weight& weight) {
    // The tails past this hold less of the area than a double can tell.
    const double reach = 8.5 * gaussian.sigma_nm;
    return smooth_integral(gaussian, std::max(from, gaussian.centre_nm - reach),
                           std::min(to, gaussian.centre_nm + reach), gaussian.sigma_nm / 4, weight);
}

template <class Weight>
auto integral(const SellmeierSpectrum& index, double from, double to, const Weight& weight) {
    const double start = std::min(std::max(index.from_nm, from), to);
    const double end = std::min(std::max(index.to_nm, from), to);
    return smooth_integral(index, from, start, start - from, weight) +
           smooth_integral(index, start, end, 10, weight) +
           smooth_integral(index, end, to, to - end, weight);
}

}  // namespace balmer::model::curves
