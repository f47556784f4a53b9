// The standard general sky of CIE S 011 (ISO 15469).

#include <fmt/core.h>

#include "balmer/model/daylight.hpp"

#include "atmosphere.hpp"
#include "dome_table.hpp"

namespace balmer::model {
namespace {

struct Indicatrix {
    double c, d, e;
    double operator()(double angle) const {
        return 1 + c * (std::exp(d * angle) - std::exp(d * radians(90))) +
               e * square(std::cos(angle));
    }
};

constexpr Gradation gradations[] = {{4, -0.7},   {1.1, -0.8}, {0, -1},
                                    {-1, -0.55}, {-1, -0.32}, {-1, -0.15}};
constexpr Indicatrix indicatrices[] = {{0, -1, 0},     {2, -1.5, 0.15}, {5, -2.5, 0.3},
                                       {10, -3, 0.45}, {16, -3, 0.3},   {24, -2.8, 0.15}};

/// The standard's groups of each type, which count from 1.
struct Groups {
    int gradation, indicatrix;
};
constexpr Groups general_skies[] = {{1, 1}, {1, 2}, {2, 1}, {2, 2}, {3, 1}, {3, 2}, {3, 3}, {3, 4},
                                    {4, 2}, {4, 3}, {4, 4}, {5, 4}, {5, 5}, {6, 5}, {6, 6}};

std::vector<float> cie_brightness(int number, Vec3d sun) {
    if (number == cie_overcast) {
        return separable_dome([](double height) { return 1 + 2 * height; }, indicatrices[0], sun);
    }
    const Groups groups = general_skies[number - 1];
    return separable_dome(gradations[groups.gradation - 1], indicatrices[groups.indicatrix - 1],
                          sun);
}

}  // namespace

bool cie_sky_follows_sun(int number) {
    return number != cie_overcast && general_skies[number - 1].indicatrix > 1;
}

Sky cie_sky(int number, const Emission& dome, double sun_lux, const Site& site) {
    const Vec3d sun = site.sun.direction();
    Sky sky{number == cie_overcast ? "CIE overcast sky" : fmt::format("CIE general sky {}", number),
            sun,
            dome,
            sun_of(direct_sunlight({}, site.sun), sun_lux, site.sun),
            cie_brightness(number, sun),
            {},
            site.ground};
    if (dome.unit == Unit::luminance) {
        sky.dome.unit = Unit::lux;
        sky.dome.amount /= look_up_dome<float>(sky.brightness, cast<float>(sun), {0, 0, 1});
    }
    return sky;
}

}  // namespace balmer::model
