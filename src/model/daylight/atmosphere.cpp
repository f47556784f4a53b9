#include "atmosphere.hpp"

#include <algorithm>
#include <cmath>

#include "atmosphere_tables.hpp"

namespace balmer::model {
namespace {

constexpr double earth_radius_km = 6371;
constexpr double air_height_km = 100;

/// Over that at sea level: the standard atmosphere's troposphere, with an isothermal sky above.
double relative_pressure(double km) {
    constexpr double tropopause_km = 11;
    return std::pow(1 - std::min(km, tropopause_km) / 44.331, 5.256) *
           std::exp(-std::max(km - tropopause_km, 0.0) / 6.6);
}

/// What lies above a height, each on a scale of its own.
AirMass column_above(double km) {
    return {relative_pressure(km), std::exp(-km / 1.5), 1 / (1 + std::exp((km - 22) / 4.5))};
}

/// A haze's fine particles, and the coarse ones that make the aureole, as Henyey-Greenstein lobes.
/// Their mean cosine is the 0.65 of Bird and Riordan's rural aerosol.
struct AerosolLobe {
    double share, mean_cosine;
};
constexpr AerosolLobe aerosol_lobes[] = {{0.92, 0.625}, {0.08, 0.94}};

constexpr double air_depolarisation = 0.0279;

/// Where a wavelength falls among the absorption tables' points. `share` is negative below them.
struct AbsorptionPlace {
    explicit AbsorptionPlace(double nm) {
        const std::span points = tables::absorption_nm;
        below = std::upper_bound(points.begin() + 1, points.end() - 1, nm) - points.begin() - 1;
        share = (nm - points[below]) / (points[below + 1] - points[below]);
    }

    std::size_t below;
    double share;
};

/// Bird and Riordan's fits. They allow for saturated lines, so they do not follow Beer's law.
double band_transmittance(const Atmosphere& air, AirMass path, std::size_t point) {
    // Water vapour lies as low as haze does.
    const double water = tables::water_absorption[point] * air.water_cm * path.aerosol;
    const double mixed = tables::mixed_gas_absorption[point] * path.air *
                         relative_pressure(air.elevation_metres / 1000);
    return std::exp(-0.2385 * water / std::pow(1 + 20.07 * water, 0.45) -
                    1.41 * mixed / std::pow(1 + 118.93 * mixed, 0.45));
}

}  // namespace

Bands in_bands(const std::function<double(double)>& value_at_nm) {
    SkyBands values;
    std::ranges::transform(sky_wavelengths_nm, values.begin(), value_at_nm);
    return Bands(values);
}

AirLayers::AirLayers(double elevation_metres) {
    const double floor = elevation_metres / 1000;
    // Thin near the ground, where the air is dense and level rays run far.
    const auto height = [&](double layer) {
        return mix(floor, air_height_km, std::pow(layer / count, 3));
    };
    for (int i = 0; i <= count; ++i) radii_[i] = earth_radius_km + height(i);
    const AirMass whole = column_above(floor);
    for (int i = 0; i < count; ++i) {
        const AirMass part = column_above(height(i)) + column_above(height(i + 1)) * -1;
        densities_[i] =
            AirMass{part.air / whole.air, part.aerosol / whole.aerosol, part.ozone / whole.ozone} *
            (1 / thickness(i));
    }
}

AirMass AirLayers::rising_mass(double radius, double cos_zenith) const {
    // Distances along the ray count from where it passes nearest to the Earth's centre.
    double entry = radius * cos_zenith;
    const double nearest_squared = square(radius) - square(entry);
    AirMass mass;
    for (int i = 0; i < count; ++i) {
        if (radii_[i + 1] <= radius) continue;
        const double exit = std::sqrt(square(radii_[i + 1]) - nearest_squared);
        mass = mass + densities_[i] * (exit - entry);
        entry = exit;
    }
    return mass;
}

std::optional<AirMass> AirLayers::mass_towards(double radius, double cos_zenith) const {
    if (cos_zenith >= 0) return rising_mass(radius, cos_zenith);
    const double nearest = radius * std::sqrt(std::max(1 - square(cos_zenith), 0.0));
    if (nearest < radii_[0]) return std::nullopt;
    return rising_mass(nearest, 0) * 2 + rising_mass(radius, -cos_zenith) * -1;
}

/// Bodhaine et al. 1999, "On Rayleigh optical depth calculations", equation 30.
double rayleigh_depth(const Atmosphere& air, double nm) {
    const double um2 = square(nm / 1000);
    return relative_pressure(air.elevation_metres / 1000) * 0.0021520 *
           (1.0455996 - 341.29061 / um2 - 0.90230850 * um2) /
           (1 + 0.0027059889 / um2 - 85.968563 * um2);
}

double aerosol_depth(const Atmosphere& air, double nm) {
    return air.aerosol_depth * std::pow(nm / 500, -air.angstrom_exponent);
}

double ozone_depth(const Atmosphere& air, double nm) {
    const AbsorptionPlace place(nm);
    const double low = tables::ozone_absorption[place.below];
    const double high = tables::ozone_absorption[place.below + 1];
    // The ultraviolet band climbs exponentially, and goes on doing so below the table.
    const double per_cm =
        low > 0 && high > 0 ? low * std::pow(high / low, place.share) : mix(low, high, place.share);
    return per_cm * air.ozone_dobson / 1000;
}

/// Bird and Riordan's rural aerosol.
double aerosol_albedo(double nm) { return 0.945 * std::exp(-0.095 * square(std::log(nm / 400))); }

double rayleigh_moment(int degree) {
    if (degree == 2) return (1 - air_depolarisation) / (2 + air_depolarisation) / 5;
    return degree == 0 ? 1 : 0;
}

double rayleigh_phase(double cosine) {
    return (1 + 5 * rayleigh_moment(2) * (1.5 * square(cosine) - 0.5)) / (4 * std::numbers::pi);
}

double aerosol_moment(int degree) {
    double moment = 0;
    for (const auto [share, g] : aerosol_lobes) moment += share * std::pow(g, degree);
    return moment;
}

double aerosol_phase(double cosine) {
    double phase = 0;
    for (const auto [share, g] : aerosol_lobes) {
        phase += share * (1 - g * g) / std::pow(1 + g * g - 2 * g * cosine, 1.5);
    }
    return phase / (4 * std::numbers::pi);
}

TableSpectrum filtered_sunlight(const Atmosphere& air, double sun_distance, AirMass path,
                                const std::function<double(double)>& share) {
    std::array<double, std::size(tables::absorption_nm)> gases;
    for (std::size_t i = 0; i < gases.size(); ++i) gases[i] = band_transmittance(air, path, i);
    TableSpectrum light;
    for (std::size_t i = 0; i < std::size(tables::solar_nm); ++i) {
        const double nm = tables::solar_nm[i];
        const AbsorptionPlace place(nm);
        const double passed = mix(gases[place.below], gases[place.below + 1], place.share);
        light.points.push_back(
            {nm, tables::solar_irradiance[i] / square(sun_distance) * passed * share(nm)});
    }
    return light;
}

TableSpectrum direct_sunlight(const Atmosphere& air, const SunPosition& sun) {
    const AirLayers layers(air.elevation_metres);
    const AirMass path = layers.mass_from_observer(sun.direction().z);
    return filtered_sunlight(air, sun.distance, path, [&](double nm) {
        return std::exp(-rayleigh_depth(air, nm) * path.air -
                        aerosol_depth(air, nm) * path.aerosol - ozone_depth(air, nm) * path.ozone);
    });
}

}  // namespace balmer::model
