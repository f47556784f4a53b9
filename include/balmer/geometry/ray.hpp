#pragma once

#include <cstdint>

#include "balmer/math/vector.hpp"
#include "balmer/spectrum/wavelengths.hpp"

namespace balmer {

struct Ray {
    Vec3f origin;
    /// Of unit length.
    Vec3f direction;
    /// From 0 as the shutter opens to 1 as it closes.
    float time = 0;
    Wavelengths wavelengths;
    /// With which each wavelength was drawn: a density per nm, or a mass for a spectral line.
    Spectrum probability;
};

}  // namespace balmer
