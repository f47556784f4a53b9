#include "balmer/study/metrics.hpp"

#include <numeric>

#include "balmer/spectrum/cie.hpp"

#include "tables/alpha_opic.hpp"
#include "weigh.hpp"

namespace balmer::study {
namespace {

/// Each response's watts for a lumen of D65, by CIE S 026.
constexpr std::array daylight_watts_per_lumen{0.817290e-3, 1.455826e-3, 1.628908e-3, 1.449704e-3,
                                              1.326213e-3};

double photon_flux(const LightSpectrum& light) {
    constexpr int from_nm = 400, to_nm = 700;
    // The bands at the ends lie half outside.
    double sum = (from_nm * light.at(from_nm) + to_nm * light.at(to_nm)) / 2;
    for (int nm = from_nm + 1; nm < to_nm; ++nm) sum += nm * light.at(nm);
    return sum / model::joule_nm_per_micromole;
}

}  // namespace

const Observer& cie_1931_observer() {
    static const auto curves = [] {
        std::array<std::vector<double>, 3> result;
        for (int nm = visible_from_nm; nm <= visible_to_nm; ++nm) {
            for (int axis = 0; axis < 3; ++axis) result[axis].push_back(cie_xyz(nm)[axis]);
        }
        return result;
    }();
    static const Observer observer{static_cast<int>(visible_from_nm),
                                   {curves[0], curves[1], curves[2]}};
    return observer;
}

Quantities quantities_of(const LightSpectrum& light) {
    const Vec3d xyz = cie_1931_observer().xyz(light) * lumens_per_watt;
    Quantities result{.lux = xyz.y,
                      .irradiance = std::reduce(light.values.begin(), light.values.end()),
                      .ppfd = photon_flux(light),
                      .xyz = xyz};
    for (std::size_t i = 0; i < result.edi.size(); ++i) {
        result.edi[i] = weighted_sum(light, tables_from_nm, tables::alpha_opic[i]) /
                        daylight_watts_per_lumen[i];
    }
    return result;
}

Quantities daylight_after(const model::Spectrum& factor) {
    LightSpectrum light{static_cast<int>(daylight_from_nm)};
    for (int nm = light.from_nm; nm <= daylight_to_nm; ++nm) light.values.push_back(cie_d65(nm));
    const double lux = quantities_of(light).lux;
    for (int i = 0; i < std::ssize(light.values); ++i) {
        light.values[i] *= model::value_at(factor, light.from_nm + i) / lux;
    }
    return quantities_of(light);
}

std::optional<double> daylight_efficacy_ratio(const Quantities& light, std::size_t response) {
    if (!(light.lux > 0)) return std::nullopt;
    return light.edi[response] / light.lux;
}

std::optional<Vec2d> chromaticity(Vec3d xyz) {
    if (!(xyz.y > 0)) return std::nullopt;
    return Vec2d{xyz.x, xyz.y} * (1 / (xyz.x + xyz.y + xyz.z));
}

Metrics metrics_of(const LightSpectrum& light) {
    const Quantities quantities = quantities_of(light);
    const auto temperature = colour_temperature(quantities.xyz);
    return {quantities, chromaticity(quantities.xyz), temperature,
            temperature ? colour_rendering(light, temperature->cct) : std::nullopt};
}

}  // namespace balmer::study
