#pragma once

#include "balmer/material/bsdf.hpp"
#include "balmer/sampling/warps.hpp"

namespace balmer {

/// Lambert's law, on both sides.
struct Diffuse {
    TextureId reflectance;
};

struct DiffuseBsdf {
    static constexpr bool transmits = false;
    Spectrum reflectance;

    static bool is_sharp() { return false; }

    BsdfValue evaluate(Vec3f wi) const {
        const float pdf = std::max(wi.z, 0.0F) * inv_pi;
        return {reflectance * pdf, pdf, Lobe::diffuse};
    }

    Maybe<BsdfSample> sample(const Sample& u) const {
        const Vec3f wi = sample_cosine_hemisphere(u.pair);
        return BsdfSample{wi, reflectance, wi.z * inv_pi, Lobe::diffuse};
    }
};

inline Sharpness sharpness_of(const Diffuse& /*diffuse*/) { return Sharpness::none; }

inline DiffuseBsdf make_bsdf(const Diffuse& diffuse, const Shading& shading) {
    return {shading.textures.reflectance(diffuse.reflectance)};
}

}  // namespace balmer
