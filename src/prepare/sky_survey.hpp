#pragma once

#include <vector>

#include "balmer/light/sphere_maps.hpp"
#include "balmer/texture/bitmap.hpp"

namespace balmer {

struct SkySurvey {
    /// For a `GridDistribution` over the texels.
    std::vector<float> shares;
    /// Whether any part stands out enough to be worth aiming at.
    bool has_highlights = false;
    /// On a plane facing +z, if a white texel is 1 cd/m².
    double upward_lux = 0;
};

SkySurvey survey_sky(const TexelArrays& texels, const Bitmap& bitmap, SphereLayout layout);

}  // namespace balmer
