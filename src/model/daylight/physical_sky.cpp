// Single scattering is integrated along each line of sight through the curved air, with the true
// phase functions. Higher orders come from the column above the observer (Nakajima and Tanaka 1988,
// "Algorithms for radiative intensity calculations in moderately thick atmospheres").

#include <algorithm>
#include <cmath>

#include "dome_table.hpp"
#include "scattering.hpp"

namespace balmer::model {
namespace {

/// What the air along a line of sight scatters, before the phase functions are applied.
struct FirstScattering {
    Bands air = 0.0F, haze = 0.0F;
};

/// All lines of sight at one height: a row of the dome's table.
class SkyRow {
public:
    SkyRow(const AirLayers& layers, const BandDepths& depths, const DiffuseLight& diffuse,
           double height, double sun_height)
        : both_heights_(height * sun_height),
          both_levels_(std::sqrt((1 - square(height)) * (1 - square(sun_height)))) {
        const double start = layers.radius(0) * height;
        const double nearest_squared = square(layers.radius(0)) - square(start);
        std::array<Bands, AirLayers::count> weights;
        Bands depth_so_far = 0.0F;
        double entry = 0;
        for (int i = 0; i < AirLayers::count; ++i) {
            const double exit = std::sqrt(square(layers.radius(i + 1)) - nearest_squared) - start;
            const AirMass mass = layers.density(i) * (exit - entry);
            const Bands depth = depths.extinction(mass);
            const Bands seen = passing(depth_so_far) * mean_passing(depth);
            weights[i] = seen * depth;
            add_first_scattering(
                layers, depths, (entry + exit) / 2, height, sun_height,
                {seen * depths.rayleigh * static_cast<float>(mass.air),
                 seen * depths.aerosol_scattering * static_cast<float>(mass.aerosol)});
            depth_so_far += depth;
            entry = exit;
        }
        for (int m = 0; m < azimuth_terms; ++m) later_[m] = diffuse.rescattered(m, height, weights);
    }

    /// An angle from the sun that no direction of this height has takes the nearest azimuth, which
    /// keeps the table smooth where look-ups blend across that edge.
    Bands radiance(double angle) const {
        const double cosine = std::cos(angle);
        const double azimuth =
            std::acos(std::clamp((cosine - both_heights_) / (both_levels_ + 1e-12), -1.0, 1.0));
        const double place = azimuth / std::numbers::pi * azimuth_steps;
        const int step = std::min(static_cast<int>(place), azimuth_steps - 1);
        const auto share = static_cast<float>(place - step);
        const FirstScattering& near = first_[step];
        const FirstScattering& far = first_[step + 1];
        Bands total = mix(near.air, far.air, share) * static_cast<float>(rayleigh_phase(cosine)) +
                      mix(near.haze, far.haze, share) * static_cast<float>(aerosol_phase(cosine));
        for (int m = 0; m < azimuth_terms; ++m) {
            total += later_[m] * std::cos(static_cast<float>(m * azimuth));
        }
        return max(total, 1e-30F);
    }

private:
    /// Only the sunlight's path changes with the azimuth, and slowly.
    static constexpr int azimuth_steps = 12;

    void add_first_scattering(const AirLayers& layers, const BandDepths& depths, double distance,
                              double height, double sun_height, const FirstScattering& part) {
        const double floor = layers.radius(0);
        const double radius = std::sqrt(square(floor) + distance * (distance + 2 * floor * height));
        for (int step = 0; step <= azimuth_steps; ++step) {
            const double cosine =
                both_heights_ + both_levels_ * std::cos(std::numbers::pi * step / azimuth_steps);
            const Bands sunlight = depths.sunlight_at(
                layers, radius, (floor * sun_height + distance * cosine) / radius);
            first_[step].air += part.air * sunlight;
            first_[step].haze += part.haze * sunlight;
        }
    }

    /// The two parts of the cosine rule for the angle from the sun.
    double both_heights_, both_levels_;
    std::array<FirstScattering, azimuth_steps + 1> first_;
    std::array<Bands, azimuth_terms> later_;
};

/// Under a sun of unit irradiance.
std::vector<Bands> dome_radiances(const Atmosphere& air, const AirLayers& layers,
                                  const Site& site) {
    const double sun_height = site.sun.direction().z;
    const BandDepths depths(air);
    const Bands ground = in_bands([&](double nm) { return value_at(site.ground, nm); });
    const DiffuseLight diffuse(layers, depths, ground, sun_height);
    std::vector<Bands> nodes;
    for (int y = 0; y < dome_size.y; ++y) {
        const SkyRow row(layers, depths, diffuse, dome_row_height(y), sun_height);
        for (int x = 0; x < dome_size.x; ++x) nodes.push_back(row.radiance(dome_column_angle(x)));
    }
    return nodes;
}

/// Fills in between the bands. With the ozone on the sun's path divided out, what is left is close
/// to a power of the wavelength.
TableSpectrum skylight_spectrum(const Atmosphere& air, const AirLayers& layers,
                                const SunPosition& sun, const SkyBands& irradiance) {
    const AirMass sun_path = layers.mass_from_observer(sun.direction().z);
    const auto ozone_on_path = [&](double nm) { return ozone_depth(air, nm) * sun_path.ozone; };
    TableSpectrum logarithms;
    for (std::size_t i = 0; i < irradiance.size(); ++i) {
        const double nm = sky_wavelengths_nm[i];
        logarithms.points.push_back({std::log(nm), std::log(irradiance[i]) + ozone_on_path(nm)});
    }
    const Spectrum curve = std::move(logarithms);
    // Skylight crosses the gases partly as sunlight and partly on its slanting way down.
    const AirMass gas_path = (sun_path + AirMass{2, 2, 2}) * 0.5;
    return filtered_sunlight(air, sun.distance, gas_path, [&](double nm) {
        return std::exp(value_at(curve, std::log(nm)) - ozone_on_path(nm));
    });
}

}  // namespace

Sky physical_sky(const Atmosphere& air, const Site& site) {
    const AirLayers layers(air.elevation_metres);
    const Vec3d sun = site.sun.direction();
    const std::vector<Bands> radiances = dome_radiances(air, layers, site);
    const Bands irradiance = horizontal_irradiance<Bands>(radiances, sun);
    const Spectrum skylight = skylight_spectrum(air, layers, site.sun, irradiance.lanes());
    const Spectrum sunlight = direct_sunlight(air, site.sun);
    // Starlight is far brighter than what is left of the sun's by then.
    constexpr double night_lux = 1e-9;
    const double lux = luminous_flux_lumens(skylight);

    Sky sky{"physical clear sky",
            sun,
            {skylight, Unit::lux, lux > night_lux ? lux : 0},
            sun_of(sunlight, luminous_flux_lumens(sunlight), site.sun)};
    sky.ground = site.ground;
    const Bands seen = in_bands([](double nm) { return std::exp(-square((nm - 550) / 80)); });
    for (const Bands& radiance : radiances) {
        const Bands colour = radiance / irradiance;
        sky.colours.push_back(colour.lanes());
        sky.brightness.push_back(dot(colour, seen) / sum(seen));
    }
    return sky;
}

}  // namespace balmer::model
