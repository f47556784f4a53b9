#pragma once

#include <cmath>

#include "balmer/material/bsdf.hpp"
#include "balmer/material/ggx.hpp"

namespace balmer {

struct Roughness {
    Vec2f alpha;
    /// If given, alpha is instead their values raised to `exponent`.
    TextureId u, v;
    float exponent = 1;
    /// Whether to put back the light that bounces more than once among the facets.
    bool conserves_energy = true;

    /// Of a lobe with this roughness.
    Sharpness sharpness() const {
        if (u) return Sharpness::part;
        return Ggx::of(alpha).is_smooth() ? Sharpness::whole : Sharpness::none;
    }

    Ggx at(const TextureReader& textures) const {
        if (!u) return Ggx::of(alpha);
        const auto read = [&](TextureId id) {
            return std::pow(std::max(textures.number(id), 0.0F), exponent);
        };
        const float along_u = read(u);
        return Ggx::of({along_u, v == u ? along_u : read(v)});
    }
};

}  // namespace balmer
