#include <numbers>

#include <doctest/doctest.h>

#include "balmer/spectrum/cie.hpp"

#include "measures.hpp"

using namespace balmer;
using namespace balmer::model;
using namespace balmer::test;

namespace {

const double root_two_pi = std::sqrt(2 * std::numbers::pi);

/// The energy of a micromole of photons at 1 nm: N h c.
constexpr double photon_joule_nm = 119.626566;

std::vector<Spectrum> continuous_spectra() {
    return {ConstantSpectrum{0.3},
            rgb_reflectance({1, 0, 0}),
            rgb_unbounded({2, 9, 4}),
            BlackbodySpectrum{600},
            BlackbodySpectrum{6500},
            TableSpectrum{{{410.25, 1}, {500.1, 3}, {500.35, 40}, {500.6, 2}, {690.5, 1}}},
            GaussianSpectrum{546.3, 0.2, 5},
            GaussianSpectrum{700, 40, 1},
            named("SF11")};
}

}  // namespace

TEST_CASE("a table is linear inside, and outside holds its ends but emits nothing") {
    TableSpectrum table{{{400, 1}, {500, 3}, {600, 2}}};
    CHECK(value_at(table, 425) == 1.5);
    CHECK(value_at(table, 300) == 1);
    CHECK(value_at(table, 900) == 2);
    CHECK(relative_error(mean_value(table, 300, 700), (100 + 200 + 250 + 200) / 400.0) < 1e-14);
    CHECK(relative_error(mean_emission(table, 300, 700), 450 / 400.0) < 1e-14);
    CHECK(mean_emission(table, 600, 600) == 2);
    CHECK(mean_emission(table, 601, 601) == 0);
    CHECK(mean_emission(table, 700, 701) == 0);

    table.zero_outside = true;
    CHECK(value_at(table, 300) == 0);
    CHECK(value_at(table, 600) == 2);
    CHECK(relative_error(mean_value(table, 300, 700), 450 / 400.0) < 1e-14);
    CHECK(value_range(table).lowest == 0);
}

TEST_CASE("a table of one point is a constant that emits nothing") {
    const TableSpectrum table{{{500, 0.25}}};
    CHECK(relative_error(mean_value(table, 400, 700), 0.25) < 1e-14);
    CHECK(radiant_flux_watts(table) == 0);
}

TEST_CASE("a Gaussian keeps its area however narrow it is") {
    for (const double sigma : {1e-4, 0.01, 1.0, 30.0}) {
        CAPTURE(sigma);
        const GaussianSpectrum gaussian{589.3, sigma, 2};
        const double area = 2 * sigma * root_two_pi;
        CHECK(relative_error(radiant_flux_watts(gaussian), area) < 1e-8);
        CHECK(relative_error(mean_value(gaussian, 589.3, 589.3 + sigma) * sigma,
                             area * std::erf(std::sqrt(0.5)) / 2) < 1e-8);
    }
    const GaussianSpectrum narrow{589.3, 0.01, 1};
    const double watts = 0.01 * root_two_pi;
    CHECK(largest_difference(emission_xyz(narrow) / (watts * 683.002), cie_xyz(589.3)) < 1e-8);
    CHECK(relative_error(photon_flux_micromoles(narrow), watts * 589.3 / photon_joule_nm) < 1e-8);
}

TEST_CASE("means and fluxes agree with fine sums of point values") {
    for (const Spectrum& spectrum : continuous_spectra()) {
        CAPTURE(spectrum.index());
        const auto value = [&](double nm) { return mean_value(spectrum, nm, nm); };
        const auto power = [&](double nm) { return mean_emission(spectrum, nm, nm); };
        for (const double from : {380.0, 490.0, 530.0, 585.0}) {
            const double mean = riemann_sum(from, from + 30, 3000, value) / 30;
            CHECK(std::abs(mean_value(spectrum, from, from + 30) - mean) <= 1e-5 * mean + 1e-15);
        }
        const Vec3d xyz =
            riemann_sum(360, 830, 18800, [&](double nm) { return cie_xyz(nm) * power(nm); });
        CHECK(largest_difference(emission_xyz(spectrum) / 683.002, xyz) < 1e-5 * xyz.y);
        CHECK(relative_error(radiant_flux_watts(spectrum), riemann_sum(200, 2500, 46000, power)) <
              1e-5);
        const double photons =
            riemann_sum(400, 700, 12000, [&](double nm) { return nm * power(nm); });
        CHECK(relative_error(photon_flux_micromoles(spectrum), photons / photon_joule_nm) < 1e-5);
    }
}

TEST_CASE("a constant emits from 200 to 2500 nm") {
    CHECK(relative_error(radiant_flux_watts(ConstantSpectrum{2}), 4600) < 1e-14);
    CHECK(relative_error(mean_emission(ConstantSpectrum{2}, 190, 210), 1) < 1e-14);
    CHECK(mean_emission(ConstantSpectrum{2}, 2600, 2700) == 0);
    // The area under the CIE's y.
    CHECK(relative_error(luminous_flux_lumens(ConstantSpectrum{1}), 683.002 * 106.8569) < 1e-6);
}

TEST_CASE("a blackbody peaks at 1 where Wien's law says") {
    for (const double kelvin : {1500.0, 2700.0, 5772.0, 12000.0}) {
        const BlackbodySpectrum blackbody{kelvin};
        const double peak_nm = 2.897771955e6 / kelvin;
        CHECK(relative_error(value_at(blackbody, peak_nm), 1) < 1e-12);
        CHECK(value_at(blackbody, peak_nm - 0.01) < value_at(blackbody, peak_nm));
        CHECK(value_at(blackbody, peak_nm + 0.01) < value_at(blackbody, peak_nm));
        CHECK(relative_error(value_range(blackbody).highest, 1) < 1e-12);
    }
    const Vec3d like_illuminant_a = chromaticity(emission_xyz(BlackbodySpectrum{2855.5}));
    CHECK(largest_difference(like_illuminant_a, {0.44757, 0.40745, 0.14498}) < 2e-5);
    CHECK(radiant_flux_watts(BlackbodySpectrum{1e-300}) == 0);
}

TEST_CASE("a line has the observer's colour, and its own power and photons") {
    const LineSpectrum line{{{589, 2}}};
    const Vec3d observer{1.0180064, 0.7691547, 0.001146667};
    CHECK(largest_difference(chromaticity(emission_xyz(line)), chromaticity(observer)) < 1e-8);
    CHECK(relative_error(luminous_flux_lumens(line), 2 * 683.002 * observer.y) < 1e-12);
    CHECK(radiant_flux_watts(line) == 2);
    CHECK(relative_error(photon_flux_micromoles(line), 2 * 589 / photon_joule_nm) < 1e-8);
    CHECK(mean_emission(line, 580, 600) == 0);

    const Spectrum unseen = LineSpectrum{{{185, 1}, {253.65, 3}}};
    CHECK(emission_lines(unseen).size() == 2);
    CHECK(radiant_flux_watts(unseen) == 3);
    CHECK(luminous_flux_lumens(unseen) == 0);
    CHECK(photon_flux_micromoles(unseen) == 0);
}

TEST_CASE("the range of values is that of a fine search") {
    for (const Spectrum& spectrum : continuous_spectra()) {
        CAPTURE(spectrum.index());
        ValueRange found{1e9, 0};
        for (int i = 200 * 20; i <= 2500 * 20; ++i) {
            const double value = value_at(spectrum, i / 20.0);
            found = {std::min(found.lowest, value), std::max(found.highest, value)};
        }
        CHECK(std::abs(value_range(spectrum).lowest - found.lowest) < 1e-6);
        CHECK(std::abs(value_range(spectrum).highest - found.highest) < 1e-6);
    }
    const SellmeierSpectrum resonant{.terms = {{1e-6, 0.3}}};
    CHECK(std::isinf(value_range(resonant).highest));
}
