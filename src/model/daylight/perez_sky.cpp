#include <algorithm>
#include <cmath>

#include "balmer/model/named_spectra.hpp"
#include "balmer/model/sky_formula.hpp"
#include "balmer/spectrum/cie.hpp"

#include "atmosphere.hpp"
#include "dome_table.hpp"
#include "perez_coefficients.hpp"

namespace balmer::model {
namespace {

/// The three numbers by which Perez's models know a sky, held to the range of their fits.
class PerezConditions {
public:
    PerezConditions(double diffuse_watts, double direct_watts, const SunPosition& sun)
        : zenith_(radians(90 - std::max(sun.altitude_degrees, 0.0))) {
        const double slant = 1.041 * std::pow(zenith_, 3);
        clearness_ = 1 + direct_watts / std::max(diffuse_watts, 1e-9) / (1 + slant);
        const std::span edges = tables::perez_clearness_edges;
        class_ = std::ranges::upper_bound(edges, clearness_) - edges.begin();
        // Kasten's formula of 1966, with which the models were fitted.
        const double air_mass =
            1 / (std::cos(zenith_) + 0.15 * std::pow(93.885 - in_degrees(zenith_), -1.253));
        brightness_ = std::clamp(diffuse_watts * air_mass * square(sun.distance) / 1367, 0.01, 0.6);
    }

    // In lm/W.
    double diffuse_efficacy(double water_cm) const {
        const auto [a, b, c, d] = tables::perez_diffuse_efficacy[class_];
        return a + b * water_cm + c * std::cos(zenith_) + d * std::log(brightness_);
    }
    double direct_efficacy(double water_cm) const {
        const auto [a, b, c, d] = tables::perez_direct_efficacy[class_];
        return std::max(a + b * water_cm + c * std::exp(5.73 * zenith_ - 5) + d * brightness_, 0.0);
    }

    PerezFit fit(const Weather& weather) const {
        std::array<double, 5> terms = parameters();
        // Beyond the skies that were measured, the fit can grow without bound at the horizon or
        // turn negative at the zenith.
        terms[1] = std::min(terms[1], -0.01);
        terms[0] = std::max(terms[0], -0.99 * std::exp(-terms[1]));
        if (weather.is_in_lux)
            return {terms, clearness_, weather.diffuse_horizontal, weather.direct_normal};
        return {terms, clearness_, weather.diffuse_horizontal * diffuse_efficacy(weather.water_cm),
                weather.direct_normal * direct_efficacy(weather.water_cm)};
    }

private:
    /// a to e.
    std::array<double, 5> parameters() const {
        // The published correction for dark intermediate skies.
        const double delta = class_ >= 1 && class_ <= 4 ? std::max(brightness_, 0.2) : brightness_;
        const auto& rows = tables::perez_distribution[class_];
        std::array<double, 5> terms{};
        std::ranges::transform(rows, terms.begin(), [&](const tables::PerezTerms& x) {
            return x[0] + x[1] * zenith_ + delta * (x[2] + x[3] * zenith_);
        });
        if (class_ == 0) {
            const tables::PerezTerms& c = rows[2];
            const tables::PerezTerms& d = rows[3];
            terms[2] = std::exp(std::pow(delta * (c[0] + c[1] * zenith_), c[2])) - c[3];
            terms[3] = -std::exp(delta * (d[0] + d[1] * zenith_)) + d[2] + delta * d[3];
        }
        return terms;
    }

    double zenith_, clearness_ = 1, brightness_ = 0;
    std::ptrdiff_t class_ = 0;
};

/// The models take irradiances, so those that give the stated lux are found by iteration.
PerezConditions conditions_of(const Weather& weather, const SunPosition& sun) {
    if (!weather.is_in_lux) return {weather.diffuse_horizontal, weather.direct_normal, sun};
    double diffuse_efficacy = 120;
    double direct_efficacy = 100;
    for (int step = 0;; ++step) {
        const PerezConditions guess(weather.diffuse_horizontal / diffuse_efficacy,
                                    weather.direct_normal / direct_efficacy, sun);
        if (step == 20) return guess;
        diffuse_efficacy = guess.diffuse_efficacy(weather.water_cm);
        direct_efficacy = std::max(guess.direct_efficacy(weather.water_cm), 10.0);
    }
}

/// The visible light of `colour`, and as much of the infrared of `beam` as brings it to `efficacy`.
TableSpectrum with_infrared(const TableSpectrum& colour, const TableSpectrum& beam,
                            double efficacy) {
    TableSpectrum visible = colour;
    TableSpectrum infrared = beam;
    std::erase_if(visible.points, [](auto point) { return point.wavelength_nm > visible_to_nm; });
    std::erase_if(infrared.points, [](auto point) { return point.wavelength_nm <= visible_to_nm; });
    const double missing_watts =
        luminous_flux_lumens(visible) / std::max(efficacy, 1.0) - radiant_flux_watts(visible);
    const double scale = std::max(missing_watts, 0.0) / radiant_flux_watts(infrared);
    for (const auto [nm, value] : infrared.points) visible.points.push_back({nm, value * scale});
    return visible;
}

std::vector<float> perez_dome(const std::array<double, 5>& terms, Vec3d sun) {
    const auto indicatrix = [&](double angle) {
        return 1 + terms[2] * std::exp(terms[3] * angle) + terms[4] * square(std::cos(angle));
    };
    return separable_dome(Gradation{terms[0], terms[1]}, indicatrix, sun);
}

}  // namespace

PerezFit perez_fit(const Weather& weather, const SunPosition& sun) {
    return conditions_of(weather, sun).fit(weather);
}

Sky perez_sky(const Weather& weather, const Site& site) {
    const PerezConditions conditions = conditions_of(weather, site.sun);
    const double diffuse_efficacy = conditions.diffuse_efficacy(weather.water_cm);
    const double direct_efficacy = conditions.direct_efficacy(weather.water_cm);
    const PerezFit fit = conditions.fit(weather);
    const TableSpectrum beam = direct_sunlight({.water_cm = weather.water_cm}, site.sun);
    const auto d65 = get<TableSpectrum>(named_spectrum("D65").value());
    return {"Perez all-weather sky",
            site.sun.direction(),
            {with_infrared(d65, beam, diffuse_efficacy), Unit::lux, fit.diffuse_lux},
            sun_of(with_infrared(beam, beam, direct_efficacy), fit.direct_lux, site.sun),
            perez_dome(fit.terms, site.sun.direction()),
            {},
            site.ground};
}

}  // namespace balmer::model
