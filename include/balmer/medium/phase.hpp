#pragma once

#include "balmer/material/bsdf.hpp"

namespace balmer {

/// Henyey and Greenstein's phase function, as a BSDF whose frame has `wo` along z.
struct PhaseBsdf {
    static constexpr bool transmits = true;
    /// The mean cosine of the deflection, strictly between -1 and 1.
    float anisotropy = 0;

    static bool is_sharp() { return false; }

    BsdfValue evaluate(Vec3f wi) const {
        const float g = anisotropy;
        // 1 + g² + 2 g wi.z, as a length so that a narrow peak keeps its precision.
        const float spread = length_squared(Vec3f{wi.x, wi.y, wi.z + g});
        const float pdf = (1 - square(g)) / (4 * pi * spread * std::sqrt(spread));
        return {pdf, pdf, Lobe::volume};
    }

    Maybe<BsdfSample> sample(const Sample& u) const {
        const Vec2f disc = sample_disc(u.pair);
        const float share = square(disc.x) + square(disc.y);
        // The inverse of the distribution of 1 - cos(deflection), in a form that holds at g = 0.
        const float g = anisotropy;
        const float scale = square(1 - g) / square(1 + g - 2 * g * share) * 2 * (1 + g - g * share);
        const float drop = std::min(scale * share, 2.0F);
        const float stretch = safe_sqrt(scale * (2 - drop));
        const Vec3f wi{disc.x * stretch, disc.y * stretch, drop - 1};
        return BsdfSample{wi, 1.0F, evaluate(wi).pdf, Lobe::volume};
    }
};

}  // namespace balmer
