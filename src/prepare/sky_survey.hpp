#pragma once

#include <vector>

#include "balmer/light/sphere_maps.hpp"
#include "balmer/texture/bitmap.hpp"

namespace balmer {

struct SkySurvey {
    /// For a `GridDistribution` over the texels.
    std::vector<float> shares;
    std::vector<std::uint32_t> guides;
    /// What the parts that stand out give in all, or zero if they are not worth aiming at.
    double highlight_lux = 0;
};

SkySurvey survey_sky(const TexelArrays& texels, const Bitmap& bitmap, SphereLayout layout);

/// On a plane that faces `normal`, if a white texel is 1 cd/m².
double lux_from_sky(const TexelArrays& texels, const Bitmap& bitmap, SphereLayout layout,
                    Vec3f normal);

}  // namespace balmer
