#pragma once

#include <memory>
#include <vector>

#include "balmer/math/id.hpp"
#include "balmer/math/transform.hpp"
#include "balmer/model/spectrum.hpp"
#include "balmer/support/error.hpp"

namespace balmer::model {

/// Finite, non-negative values at the centres of the cells of a unit cube, with x varying fastest.
/// They are blended linearly, towards zero beyond the outermost ones, and are zero outside the
/// cube.
struct DensityGrid {
    Vec3<int> size;
    std::vector<float> values;
    Transformd world_from_cube;
};

struct Medium {
    /// Per unit of length, once multiplied by `scale` and by any grid.
    Spectrum absorption = ConstantSpectrum{0}, scattering = ConstantSpectrum{0};
    double scale = 1;
    /// Henyey and Greenstein's g, from -1 to 1.
    double anisotropy = 0;
    std::shared_ptr<const DensityGrid> grid;
    SourceLocation where;
};

/// The coefficient that leaves `transmittance` of the light after `distance`.
Spectrum absorption_of(const Spectrum& transmittance, double distance);

/// None is a vacuum.
using MediumId = Id<Medium>;

/// The media behind and before a surface, for formats that name both. Where they are the same, the
/// surface does not change a path's medium.
struct MediumSides {
    MediumId inside, outside;
};

}  // namespace balmer::model
