#pragma once

#include "balmer/material/diffuse.hpp"

namespace balmer {

/// One of two materials, picked at random at each hit.
struct Mix {
    /// Places in the scene's `surfaces`.
    std::uint32_t first = 0, second = 0;
    /// The chance of `second`.
    TextureId amount;
    /// Multiplies both, so that a sum of two materials can be a mix.
    float gain = 1;
    /// Over both.
    Sharpness sharpness = Sharpness::none;
    /// A child's own replaces the object's.
    Id<Relief> first_relief, second_relief;

    float chance_of_second(const TextureReader& textures) const {
        return std::clamp(textures.number(amount), 0.0F, 1.0F);
    }
};

inline Sharpness sharpness_of(const Mix& mix) { return mix.sharpness; }

/// A mix scatters nothing itself: transport replaces it with one of its children.
inline DiffuseBsdf make_bsdf(const Mix& /*mix*/, const Shading& /*shading*/) { return {0.0F}; }

}  // namespace balmer
