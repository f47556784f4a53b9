#pragma once

#include "balmer/model/spectrum.hpp"
#include "balmer/support/error.hpp"

namespace balmer::model {

enum class Unit {
    /// All that leaves a surface, a point or a spot: radiant, luminous, or photosynthetic (µmol/s).
    watts,
    lumens,
    ppf,
    /// Of a point, or along a spot's axis.
    candela,
    /// Of a surface or an environment, in cd/m².
    luminance,
    /// Square on to a distant light, or on an open plane facing an environment's zenith.
    lux,
};

/// The spectrum gives only the shape; `amount` of `unit` gives the strength.
struct Emission {
    Spectrum spectrum;
    Unit unit = Unit::luminance;
    double amount = 1;
    SourceLocation where;
    /// The light group that it belongs to, if the author named one.
    std::string group;
};

}  // namespace balmer::model
