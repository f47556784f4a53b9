#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "balmer/image/picture.hpp"

namespace balmer::image {

/// The spectrum of one lumen.
struct Lamp {
    struct Line {
        double wavelength_nm = 0, watts = 0;
    };
    /// The mean W/nm between two wavelengths, leaving out the lines.
    std::function<double(double, double)> continuum;
    std::vector<Line> lines;
};

struct LightChange {
    /// With or without the "light_" of its layer.
    std::string group;
    double gain = 1;
    /// Replaces the group's lamps with ones of as many lumens.
    std::optional<Lamp> lamp;
};

/// The picture does not hold what a change needs.
struct CannotRelight : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Changes light groups' layers and bands, and adds them up anew. Drops the layers that would no
/// longer fit the picture. Throws `CannotRelight`.
void relight(Picture& picture, const std::vector<LightChange>& changes);

}  // namespace balmer::image
