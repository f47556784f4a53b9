#include "balmer/study/metrics.hpp"

#include <cmath>
#include <string>

#include <doctest/doctest.h>

#include "balmer/model/named_spectra.hpp"

namespace {

using namespace balmer;
using namespace balmer::study;

struct PublishedLamp {
    std::string name;
    Vec2d xy;
    ColourTemperature temperature;
    ColourRendering rendering;
    std::array<double, 5> efficacy_ratios;
};

// The CIE's lamps, made linear at 1 nm from 380 to 780. The efficacy ratios are from luxpy 1.12.5
// and the rest from colour-science 0.4.7; the two agree on CCT, Duv, Rf and Rg in every digit here.
const PublishedLamp published_lamps[] = {
    {"FL1",
     {0.31310, 0.33727},
     {6425.4, 0.00719},
     {75.85, -47.28, 80.69, 89.83},
     {0.9534, 0.9818, 0.9885, 0.8941, 0.8696}},
    {"FL2",
     {0.37208, 0.37529},
     {4225.1, 0.00186},
     {64.23, -83.59, 70.21, 86.44},
     {0.6219, 0.8802, 0.9920, 0.6380, 0.5699}},
    {"FL4",
     {0.44018, 0.40329},
     {2939.6, -0.00074},
     {51.48, -110.88, 56.84, 83.54},
     {0.3633, 0.7788, 1.0046, 0.4123, 0.3155}},
    {"FL8",
     {0.34588, 0.35875},
     {4994.8, 0.00324},
     {95.53, 98.40, 95.50, 101.63},
     {0.7431, 0.9428, 0.9963, 0.8464, 0.8052}},
    {"FL11",
     {0.38052, 0.37713},
     {4000.7, 0.00015},
     {82.86, 24.94, 80.15, 100.96},
     {0.5913, 0.8699, 0.9910, 0.6479, 0.5636}},
    {"HP1",
     {0.53278, 0.41517},
     {1962.3, 0.00083},
     {8.50, -259.14, 34.49, 54.24},
     {0.1113, 0.6639, 1.0542, 0.2269, 0.1543}},
    {"HP5",
     {0.37753, 0.37136},
     {4041.1, -0.00169},
     {89.14, 18.92, 90.14, 97.45},
     {0.6244, 0.8889, 1.0048, 0.7253, 0.6721}},
    {"LED-B1",
     {0.45592, 0.40790},
     {2734.8, -0.00066},
     {81.79, 12.65, 84.13, 96.11},
     {0.2953, 0.7810, 1.0169, 0.4924, 0.4067}},
    {"LED-B3",
     {0.37566, 0.37245},
     {4102.5, -0.00060},
     {84.84, 23.76, 85.38, 97.81},
     {0.6176, 0.8841, 0.9978, 0.6985, 0.6326}},
    {"LED-B5",
     {0.31190, 0.32385},
     {6590.7, 0.00095},
     {80.28, 6.91, 79.57, 94.13},
     {1.0347, 0.9672, 0.9857, 0.8831, 0.8552}},
    {"LED-RGB1",
     {0.45576, 0.42110},
     {2839.5, 0.00426},
     {57.39, -32.90, 71.14, 106.88},
     {0.2434, 0.8235, 1.0190, 0.6730, 0.5777}},
    {"LED-V2",
     {0.37797, 0.37729},
     {4072.0, 0.00098},
     {95.70, 95.06, 94.13, 99.36},
     {0.5995, 0.9090, 1.0093, 0.7948, 0.7542}},
};

LightSpectrum at_each_nm(const std::string& name) {
    const model::Spectrum spectrum = model::named_spectrum(name).value();
    LightSpectrum light{380};
    for (int nm = 380; nm <= 780; ++nm) light.values.push_back(model::value_at(spectrum, nm));
    return light;
}

Metrics metrics_of_source(const model::Spectrum& emission) {
    return metrics_of(emitted_light(emission));
}

}  // namespace

TEST_CASE("the metrics of the CIE's lamps are those of colour-science and luxpy") {
    for (const PublishedLamp& lamp : published_lamps) {
        CAPTURE(lamp.name);
        const Metrics metrics = metrics_of(at_each_nm(lamp.name));
        CHECK(std::abs(metrics.xy.value().x - lamp.xy.x) < 1e-5);
        CHECK(std::abs(metrics.xy.value().y - lamp.xy.y) < 1e-5);
        CHECK(std::abs(metrics.temperature.value().cct - lamp.temperature.cct) < 0.2);
        CHECK(std::abs(metrics.temperature.value().duv - lamp.temperature.duv) < 1e-5);
        CHECK(std::abs(metrics.rendering.value().ra - lamp.rendering.ra) < 0.02);
        CHECK(std::abs(metrics.rendering.value().r9 - lamp.rendering.r9) < 0.1);
        CHECK(std::abs(metrics.rendering.value().rf - lamp.rendering.rf) < 0.02);
        CHECK(std::abs(metrics.rendering.value().rg - lamp.rendering.rg) < 0.02);
        for (std::size_t i = 0; i < lamp.efficacy_ratios.size(); ++i) {
            CHECK(std::abs(daylight_efficacy_ratio(metrics, i).value() - lamp.efficacy_ratios[i]) <
                  1e-4);
        }
    }
}

TEST_CASE("D65 has efficacy ratios of 1") {
    const Metrics d65 = metrics_of_source(model::named_spectrum("D65").value());
    for (const double edi : d65.edi) CHECK(edi / d65.lux == doctest::Approx(1).epsilon(1e-4));
}

TEST_CASE("a reference illuminant has its own temperature, and renders perfectly") {
    for (const double kelvin : {1100.0, 2700.0, 3999.0}) {
        const Metrics radiator = metrics_of_source(model::BlackbodySpectrum{kelvin});
        CHECK(radiator.temperature.value().cct == doctest::Approx(kelvin).epsilon(1e-4));
        CHECK(std::abs(radiator.temperature.value().duv) < 2e-6);
        const auto [ra, r9, rf, rg] = radiator.rendering.value();
        for (const double index : {ra, r9, rf, rg}) CHECK(std::abs(index - 100) < 0.02);
    }
    const auto [ra, r9, rf, rg] = metrics_of_source(model::daylight(9000)).rendering.value();
    for (const double index : {ra, r9, rf, rg}) CHECK(std::abs(index - 100) < 0.1);
}

TEST_CASE("a line between two bands keeps its lumens, watts and photons") {
    const model::Spectrum lamp = model::named_spectrum("mercury-low-pressure").value();
    const Quantities light = quantities_of(emitted_light(lamp));
    CHECK(light.lux == doctest::Approx(model::luminous_flux_lumens(lamp)));
    CHECK(light.irradiance == doctest::Approx(model::radiant_flux_watts(lamp)));
    CHECK(light.ppfd == doctest::Approx(model::photon_flux_micromoles(lamp)));
}

TEST_CASE("a flat spectrum has the photons of its mean wavelength") {
    const LightSpectrum flat{300, std::vector<double>(600, 1.0)};
    CHECK(quantities_of(flat).ppfd == doctest::Approx(300 * 550 / 119.6266));
}

TEST_CASE("light that is not white has no temperature, and darkness no colour") {
    for (const double nm : {450.0, 530.0, 660.0}) {
        const Metrics coloured = metrics_of_source(model::GaussianSpectrum{nm, 10});
        CHECK(coloured.xy.has_value());
        CHECK_FALSE(coloured.temperature.has_value());
        CHECK_FALSE(coloured.rendering.has_value());
    }
    const Metrics ultraviolet = metrics_of_source(model::LineSpectrum{{{222, 3}}});
    CHECK(ultraviolet.irradiance == 3);
    CHECK_FALSE(ultraviolet.xy.has_value());
    CHECK_FALSE(daylight_efficacy_ratio(ultraviolet, melanopic).has_value());
    CHECK(metrics_of({}).lux == 0);
}

TEST_CASE("an action spectrum is zero past its table") {
    const ActionSpectrum ramp(model::TableSpectrum{{{250, 1}, {300, 0.5}}});
    CHECK(ramp.weigh(emitted_light(model::LineSpectrum{{{222, 7}, {275.5, 2}, {400, 9}}})) ==
          doctest::Approx(2 * 0.745));
}
