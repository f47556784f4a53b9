// How test colours look under a light, beside how they look under a reference of the same CCT.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "balmer/math/transform.hpp"
#include "balmer/model/named_spectra.hpp"
#include "balmer/study/metrics.hpp"

#include "tables/test_colours.hpp"
#include "weigh.hpp"

namespace balmer::study {
namespace {

constexpr int sample_step_nm = 5;
constexpr int sample_knots = (tables_to_nm - tables_from_nm) / sample_step_nm + 1;

constexpr int sprague_reach_nm = 3 * sample_step_nm - 1;

/// What a tabulated value adds to each nm round it under Sprague's interpolation (CIE 167), which
/// is how TM-30's samples at 1 nm follow from those at 5.
constexpr auto sprague_weights = [] {
    // Over the three steps away from the value, by falling powers and times 24.
    constexpr double quintics[3][6] = {
        {-50, 126, -70, -30, 0, 24}, {25, -64, 39, 16, -16, 0}, {-5, 13, -9, -1, 2, 0}};
    std::array<double, 2 * sprague_reach_nm + 1> weights{};
    for (int nm = 0; nm <= sprague_reach_nm; ++nm) {
        double sum = 0;
        for (const double coefficient : quintics[nm / sample_step_nm])
            sum = sum * (nm % sample_step_nm) / sample_step_nm + coefficient;
        weights[sprague_reach_nm - nm] = weights[sprague_reach_nm + nm] = sum / 24;
    }
    return weights;
}();

/// A light and an observer, gathered onto the wavelengths of the test colours. That gives the same
/// as interpolating every colour, for a fifth of the work.
class Viewing {
public:
    Viewing(const LightSpectrum& light, const Observer& observer) {
        // The interpolation reads two values past each end, which repeat the end's.
        constexpr int extra_knots = 2, margin = extra_knots * sample_step_nm + sprague_reach_nm;
        for (int axis = 0; axis < 3; ++axis) {
            std::array<double, tables_to_nm - tables_from_nm + 1 + 2 * margin> seen{};
            for (int nm = tables_from_nm; nm <= tables_to_nm; ++nm) {
                seen[margin + nm - tables_from_nm] =
                    light.at(nm) * observer.curves[axis][nm - observer.from_nm];
            }
            for (int knot = 0; knot < sample_knots + 2 * extra_knots; ++knot) {
                const double weight = dot_product(
                    sprague_weights, std::span(seen).subspan(std::size_t{1} * knot * sample_step_nm,
                                                             sprague_weights.size()));
                weights_[axis][std::clamp(knot - extra_knots, 0, sample_knots - 1)] += weight;
                white_[axis] += weight;
            }
        }
    }

    /// XYZ, on the scale where white has Y = 100.
    Vec3d colour_of(std::span<const double> reflectance) const {
        return Vec3d{dot_product(weights_[0], reflectance), dot_product(weights_[1], reflectance),
                     dot_product(weights_[2], reflectance)} *
               (100 / white_.y);
    }
    Vec3d white() const { return white_ * (100 / white_.y); }

private:
    std::array<std::array<double, sample_knots>, 3> weights_{};
    Vec3d white_;
};

LightSpectrum reference_radiator(double kelvin) {
    return planckian(kelvin, tables_from_nm, tables_to_nm);
}

LightSpectrum reference_daylight(double kelvin) {
    const model::Spectrum daylight = model::daylight(kelvin);
    LightSpectrum light{tables_from_nm};
    for (int nm = tables_from_nm; nm <= tables_to_nm; ++nm) {
        light.values.push_back(model::value_at(daylight, nm));
    }
    return light;
}

constexpr double daylight_from_kelvin = 5000;

/// TM-30 blends the two references, at equal luminance, from 4000 to 5000 K.
LightSpectrum tm30_reference(double kelvin) {
    constexpr double radiator_to_kelvin = 4000;
    if (kelvin <= radiator_to_kelvin) return reference_radiator(kelvin);
    if (kelvin >= daylight_from_kelvin) return reference_daylight(kelvin);
    LightSpectrum blend = reference_radiator(kelvin);
    const LightSpectrum daylight = reference_daylight(kelvin);
    const double scale = cie_1931_observer().xyz(blend).y / cie_1931_observer().xyz(daylight).y;
    const double share =
        (kelvin - radiator_to_kelvin) / (daylight_from_kelvin - radiator_to_kelvin);
    for (std::size_t i = 0; i < blend.values.size(); ++i) {
        blend.values[i] = mix(blend.values[i], scale * daylight.values[i], share);
    }
    return blend;
}

/// The von Kries shift of CIE 13.3, from one white to another, in CIE 1960 uv.
Vec2d adapted(Vec2d colour, Vec2d from_white, Vec2d to_white) {
    const auto c_of = [](Vec2d uv) { return (4 - uv.x - 10 * uv.y) / uv.y; };
    const auto d_of = [](Vec2d uv) { return (1.708 * uv.y + 0.404 - 1.481 * uv.x) / uv.y; };
    const double c = c_of(colour) * c_of(to_white) / c_of(from_white);
    const double d = d_of(colour) * d_of(to_white) / d_of(from_white);
    return Vec2d{10.872 + 0.404 * c - 4 * d, 5.52} * (1 / (16.518 + 1.481 * c - d));
}

/// CIE 1964 U*V*W*.
Vec3d uvw(Vec2d uv, double luminance, Vec2d white) {
    const double w = 25 * std::cbrt(luminance) - 17;
    return {13 * w * (uv.x - white.x), 13 * w * (uv.y - white.y), w};
}

double special_index(std::span<const double> sample, const Viewing& test,
                     const Viewing& reference) {
    const Vec2d white = uv_of(reference.white());
    const Vec3d seen = test.colour_of(sample), expected = reference.colour_of(sample);
    const Vec2d seen_uv = adapted(uv_of(seen), uv_of(test.white()), white);
    return 100 -
           4.6 * length(uvw(seen_uv, seen.y, white) - uvw(uv_of(expected), expected.y, white));
}

/// CIECAM02 as TM-30 sets it: 100 cd/m², a background of 20%, an average surround, and full
/// adaptation.
class Appearance {
public:
    explicit Appearance(Vec3d white_xyz) {
        const Vec3d white = cat02.vector(white_xyz);
        const Vec3d gain = {1 / white.x, 1 / white.y, 1 / white.z};
        cones_from_xyz_ = hunt_pointer_estevez * inverse(cat02) * scaling(gain * level) * cat02;
        white_signal_ = achromatic(responses(white_xyz));
    }

    /// a', b' and J' of CAM02-UCS.
    Vec3d uniform(Vec3d xyz) const {
        const Vec3d cones = responses(xyz);
        const double a = dot(cones, {1, -12.0 / 11, 1.0 / 11});
        const double b = dot(cones, {1.0 / 9, 1.0 / 9, -2.0 / 9});
        const double radius = std::sqrt(a * a + b * b);
        const double lightness =
            std::pow(std::max(0.0, achromatic(cones) / white_signal_), lightness_exponent);
        // The radius times the eccentricity, which goes with the cosine of the hue plus 2 radians.
        const double eccentric = (a * std::cos(2.0) - b * std::sin(2.0) + 3.8 * radius) / 4;
        const double t = 50000.0 / 13 * induction * eccentric / dot(cones, {1, 1, 1.05});
        const double colourfulness = std::pow(t, 0.9) * std::sqrt(lightness) * colourfulness_scale;
        const double scale =
            radius > 0 ? std::log(1 + 0.0228 * colourfulness) / 0.0228 / radius : 0;
        return {a * scale, b * scale, 170 * lightness / (1 + 0.7 * lightness)};
    }

private:
    // By columns.
    static constexpr Transformd cat02{
        {0.7328, -0.7036, 0.0030}, {0.4296, 1.6975, 0.0136}, {-0.1624, 0.0061, 0.9834}};
    static constexpr Transformd hunt_pointer_estevez{
        {0.38971, -0.22981, 0}, {0.68898, 1.18340, 0}, {-0.07868, 0.04641, 1}};

    static constexpr double background = 0.2;
    inline static const double level = 0.1 * std::cbrt(5 * 100.0);
    inline static const double induction = 0.725 * std::pow(background, -0.2);
    inline static const double lightness_exponent = 0.69 * (1.48 + std::sqrt(background));
    inline static const double colourfulness_scale =
        std::pow(1.64 - std::pow(0.29, background), 0.73) * std::pow(level, 0.25);

    static double achromatic(Vec3d cones) { return dot(cones, {2, 1, 0.05}) - 0.305; }

    Vec3d responses(Vec3d xyz) const {
        const auto compress = [](double signal) {
            const double power = std::pow(std::abs(signal), 0.42);
            return std::copysign(400 * power / (27.13 + power), signal) + 0.1;
        };
        const Vec3d cones = cones_from_xyz_.vector(xyz);
        return {compress(cones.x), compress(cones.y), compress(cones.z)};
    }

    Transformd cones_from_xyz_;
    double white_signal_ = 0;
};

/// The polygon through the mean colours of 16 bins of hue.
class Gamut {
public:
    static int bin_of(Vec3d colour) {
        const double turns = std::atan2(colour.y, colour.x) / (2 * std::numbers::pi);
        return static_cast<int>((turns + 1) * bins) % bins;
    }

    void add(int bin, Vec3d colour) { sums_[bin] += {colour.x, colour.y, 1}; }

    double area() const {
        std::vector<Vec3d> corners;
        for (const Vec3d& sum : sums_) {
            // Under the reddest references, some bins are empty.
            if (sum.z > 0) corners.push_back(sum / sum.z);
        }
        double twice = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            twice += cross(corners[i], corners[(i + 1) % corners.size()]).z;
        }
        return twice / 2;
    }

private:
    static constexpr int bins = 16;
    /// Of a', b' and 1.
    std::array<Vec3d, bins> sums_{};
};

void rate_by_cri(const LightSpectrum& light, double cct, ColourRendering& rating) {
    constexpr int general_samples = 8;
    const Viewing test(light, cie_1931_observer());
    const Viewing reference(
        cct < daylight_from_kelvin ? reference_radiator(cct) : reference_daylight(cct),
        cie_1931_observer());
    for (int i = 0; i < general_samples; ++i) {
        rating.ra += special_index(tables::cri_samples[i], test, reference) / general_samples;
    }
    rating.r9 = special_index(tables::cri_samples[general_samples], test, reference);
}

void rate_by_tm30(const LightSpectrum& light, double cct, ColourRendering& rating) {
    const auto& [x, y, z] = tables::wide_observer;
    const Observer observer{tables_from_nm, {x, y, z}};
    const Viewing test(light, observer), reference(tm30_reference(cct), observer);
    const Appearance under_test(test.white()), under_reference(reference.white());
    Gamut test_gamut, reference_gamut;
    double mean_shift = 0;
    for (const auto& sample : tables::tm30_samples) {
        const Vec3d seen = under_test.uniform(test.colour_of(sample));
        const Vec3d expected = under_reference.uniform(reference.colour_of(sample));
        mean_shift += length(seen - expected) / std::size(tables::tm30_samples);
        const int bin = Gamut::bin_of(expected);
        test_gamut.add(bin, seen);
        reference_gamut.add(bin, expected);
    }
    rating.rf = 10 * std::log1p(std::exp((100 - 6.73 * mean_shift) / 10));
    rating.rg = 100 * test_gamut.area() / reference_gamut.area();
}

}  // namespace

std::optional<ColourRendering> colour_rendering(const LightSpectrum& light, double cct) {
    constexpr double hottest_daylight_kelvin = 25000;
    if (cct > hottest_daylight_kelvin) return std::nullopt;
    ColourRendering rating;
    rate_by_cri(light, cct, rating);
    rate_by_tm30(light, cct, rating);
    // Light with no blue at all, such as a red laser's, cannot be adapted to.
    if (!std::isfinite(rating.ra + rating.r9 + rating.rf + rating.rg)) return std::nullopt;
    return rating;
}

}  // namespace balmer::study
