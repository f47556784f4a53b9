#include "balmer/model/daylight.hpp"

#include <chrono>

#include <doctest/doctest.h>

#include "balmer/light/dome.hpp"

#include "closeness.hpp"

namespace balmer::model {
namespace {

using test::within;

Vec3d towards(double altitude, double azimuth) {
    return SunPosition{altitude, azimuth}.direction();
}

double sky_luminance(const Sky& sky, Vec3d direction) {
    return sky.dome.amount * look_up_dome<float>(sky.brightness, cast<float>(sky.sun_direction),
                                                 cast<float>(direction));
}

/// By a rule of its own, in altitude and azimuth.
double integrated_lux(const Sky& sky) {
    double lux = 0;
    for (int row = 0; row < 90; ++row) {
        for (int column = 0; column < 120; ++column) {
            lux += sky_luminance(sky, towards(row + 0.5, 3 * column + 1.5)) *
                   std::sin(radians(2 * row + 1)) / 2;
        }
    }
    return lux * radians(1) * radians(3);
}

double watts_between(const Emission& light, double from_nm, double to_nm) {
    return mean_emission(light.spectrum, from_nm, to_nm) * (to_nm - from_nm) * light.amount /
           luminous_flux_lumens(light.spectrum);
}

Sky cie_with_zenith(int number, double luminance, const Site& site) {
    return cie_sky(number, {ConstantSpectrum{1}, Unit::luminance, luminance}, 0, site);
}

TEST_CASE("the sun is where NREL's algorithm puts it") {
    using namespace std::chrono;
    struct Sighting {
        double latitude, longitude;
        sys_days day;
        double utc_hours, altitude, azimuth;
    };
    // From pvlib 0.16.1's spa_python, at 1010 hPa and 10 °C.
    for (const Sighting& seen :
         {Sighting{39.742476, -105.1786, 2003y / 10 / 17, 19.508333, 39.892, 194.340},
          Sighting{-33.87, 151.21, 2026y / 12 / 20, 20.25, 17.208, 107.100},
          Sighting{69.65, 18.96, 2026y / 6 / 21, 21.983333, 3.677, 349.196},
          Sighting{27.7, 85.3, 1988y / 2 / 29, 11.75, 6.626, 257.665}}) {
        const SunPosition sun =
            sun_position(seen.latitude, seen.longitude,
                         seen.day.time_since_epoch().count() + seen.utc_hours / 24);
        CHECK(std::abs(sun.altitude_degrees - seen.altitude) < 0.01);
        CHECK(std::abs(sun.azimuth_degrees - seen.azimuth) < 0.01);
    }
    CHECK(sun_position(0, 0, 3).distance == within(2e-4, 0.9833));
    CHECK(sun_position(0, 0, 185).distance == within(2e-4, 1.0167));
}

TEST_CASE("the overcast and uniform skies have their closed forms") {
    const Sky overcast = cie_with_zenith(cie_overcast, 900, {});
    CHECK(overcast.dome.amount == within(1e-4, 700 * std::numbers::pi));
    CHECK(sky_luminance(overcast, towards(0, 10)) == within(1e-4, 300));
    CHECK(sky_luminance(overcast, towards(30, 200)) == within(1e-4, 600));
    CHECK(cie_with_zenith(5, 1, {}).dome.amount == within(1e-4, std::numbers::pi));
}

TEST_CASE("general sky 12 is Kittler's clear sky, and every sky gives its lux") {
    const Site site{{35, 120}};
    const auto kittler = [&](Vec3d direction) {
        const double cosine = std::min(dot(direction, site.sun.direction()), 1.0);
        return (0.91 + 10 * std::exp(-3 * std::acos(cosine)) + 0.45 * square(cosine)) *
               (1 - std::exp(-0.32 / direction.z));
    };
    const Sky clear = cie_with_zenith(12, kittler({0, 0, 1}), site);
    for (const double altitude : {1, 12, 35, 36, 80}) {
        for (const double azimuth : {0, 100, 120, 123, 300}) {
            const Vec3d direction = towards(altitude, azimuth);
            CHECK(sky_luminance(clear, direction) == within(0.002, kittler(direction)));
        }
    }
    for (int number = 1; number <= cie_overcast; ++number) {
        CHECK(integrated_lux(cie_sky(number, {ConstantSpectrum{1}, Unit::lux, 500}, 0, site)) ==
              within(5e-4, 500));
    }
}

TEST_CASE("Perez skies match gendaylit in each class of clearness") {
    struct Run {
        double altitude;
        Weather weather;
        double sun_lux, zenith, north, near_sun;
    };
    // Radiance 6's gendaylit -ang ALTITUDE 0 -O 2, which takes the sun's distance on day 0.
    for (const Run& run :
         {Run{50, {150, 0}, 0, 6652, 4632, 6295}, Run{40, {250, 50}, 4713, 6298, 5578, 17316},
          Run{40, {250, 150}, 14389, 5900, 6037, 18349},
          Run{30, {220, 300}, 27554, 4694, 5736, 14742},
          Run{55, {280, 400}, 38619, 10024, 6160, 22242},
          Run{35, {160, 600}, 58166, 3905, 5063, 12791},
          Run{45, {120, 750}, 76803, 3055, 3784, 10185},
          Run{60, {90, 900}, 93251, 3202, 2664, 5886},
          Run{40, {20000, 60000, true}, 60001, 3390, 4625, 11784},
          Run{20, {12000, 2000, true}, 2000, 1398, 3621, 5157}}) {
        const Sky sky = perez_sky(run.weather, {{run.altitude, 180, 0.98292}});
        CAPTURE(run.weather.direct_normal);
        CHECK(sky.sun.amount == doctest::Approx(run.sun_lux).epsilon(0.001));
        // It scales the dome by a sum over 145 patches, so only the shape can agree closely.
        const double zenith = sky_luminance(sky, {0, 0, 1});
        CHECK(zenith == within(0.015, run.zenith));
        CHECK(sky_luminance(sky, towards(20, 0)) / zenith == within(0.002, run.north / run.zenith));
        CHECK(sky_luminance(sky, towards(45, 150)) / zenith ==
              within(0.002, run.near_sun / run.zenith));
    }
}

TEST_CASE("a Perez sky is never negative, and gives the irradiance that it was given") {
    const SunPosition low{90 - 85.7477, 67.3635, 1.0124};
    const Sky reported = perez_sky({73.1, 100.1}, {low});
    CHECK(integrated_lux(reported) == within(0.001, reported.dome.amount));
    CHECK(watts_between(reported.dome, 200, 2500) == within(0.002, 73.1));
    CHECK(watts_between(reported.sun, 200, 2500) == within(0.002, 100.1));
    for (const double altitude : {-3.0, 0.5, low.altitude_degrees, 90.0}) {
        for (const Weather weather : {Weather{73.1, 100.1}, Weather{0, 500}, Weather{0, 0},
                                      Weather{3, 0}, Weather{150, 1400}, Weather{900, 5}}) {
            const Sky sky = perez_sky(weather, {{altitude, 0}});
            CHECK(std::ranges::all_of(sky.brightness, [](float x) { return x >= 0 && x < 100; }));
            CHECK(watts_between(sky.dome, 200, 2500) ==
                  doctest::Approx(weather.diffuse_horizontal).epsilon(0.002));
        }
    }
}

TEST_CASE("the physical sun matches the direct spectrum of ASTM G173") {
    const Sky sky = physical_sky({0.084, 1.14, 343.8, 1.4164}, {{90 - 48.236, 180}});
    struct Band {
        double from_nm, to_nm, watts;
    };
    for (const Band band : {Band{315, 400, 30.15}, Band{400, 500, 115.12}, Band{500, 600, 133.77},
                            Band{600, 700, 125.92}, Band{700, 800, 103.47}, Band{800, 1100, 201.6},
                            Band{1100, 1800, 149.85}}) {
        CHECK(watts_between(sky.sun, band.from_nm, band.to_nm) == within(0.025, band.watts));
    }
}

TEST_CASE("the physical sky matches a discrete-ordinates solver") {
    struct Solution {
        double altitude, aerosol, ground, diffuse_330, diffuse_450;
        std::array<double, 4> relative_radiance;
    };
    // PythonicDISORT with 32 streams, given the same air as flat layers: the diffuse irradiance
    // over the sun's, and radiances over that at 450 nm.
    for (const Solution& solved :
         {Solution{60, 0.1, 0.2, 0.30992, 0.18905, {0.516, 0.418, 0.243, 0.197}},
          Solution{25, 0.1, 0.2, 0.15807, 0.13524, {0.669, 0.443, 0.225, 0.218}},
          Solution{40, 1, 0.8, 0.31718, 0.41374, {2.515, 0.530, 0.256, 0.206}}}) {
        CAPTURE(solved.altitude);
        const Sky sky = physical_sky({.aerosol_depth = solved.aerosol},
                                     {{solved.altitude, 0}, ConstantSpectrum{solved.ground}});
        CHECK(value_at(sky.dome.spectrum, 330) == within(0.01, 1.1098 * solved.diffuse_330));
        CHECK(value_at(sky.dome.spectrum, 450) == within(0.01, 2.069 * solved.diffuse_450));
        const auto band = std::ranges::find(sky_wavelengths_nm, 450) - sky_wavelengths_nm.begin();
        std::vector<float> blue;
        blue.reserve(sky.colours.size());
        for (const SkyBands& node : sky.colours) blue.push_back(node[band]);
        const std::array azimuths{0, 30, 90, 180};
        for (std::size_t i = 0; i < azimuths.size(); ++i) {
            CHECK(look_up_dome<float>(blue, cast<float>(sky.sun_direction),
                                      cast<float>(towards(39.85, azimuths[i]))) ==
                  within(0.035, solved.relative_radiance[i]));
        }
    }
}

TEST_CASE("the physical sky fades through twilight, and survives the ends of its ranges") {
    double before = 1e9;
    for (const double altitude : {5, 0, -3, -6, -12, -90}) {
        const Sky sky = physical_sky({}, {{altitude, 0}});
        CHECK(sky.dome.amount < before);
        CHECK((sky.sun.amount > 0) == (altitude > 0));
        before = sky.dome.amount;
    }
    CHECK(before == 0);
    for (const Atmosphere air :
         {Atmosphere{3, 2.5, 800, 10, -500}, Atmosphere{0, 0, 50, 0, 9000}}) {
        for (const double altitude : {-8.0, 0.01, 90.0}) {
            const Sky sky = physical_sky(air, {{altitude, 0}, ConstantSpectrum{1}});
            CHECK(std::ranges::all_of(sky.brightness, [](float x) { return std::isnormal(x); }));
            CHECK(sky.dome.amount + sky.horizontal_sun_lux() < 200000);
        }
    }
}

}  // namespace
}  // namespace balmer::model
