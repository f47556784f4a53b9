#pragma once

#include "balmer/material/bsdf.hpp"

namespace balmer {

/// Reflects the same share at every angle, on both sides.
struct Mirror {
    TextureId reflectance;
};

struct MirrorBsdf {
    static constexpr bool transmits = false;
    Spectrum reflectance;
    Vec3f wo;

    static bool is_sharp() { return true; }
    static BsdfValue evaluate(Vec3f /*wi*/) { return {}; }

    Maybe<BsdfSample> sample(const Sample& /*u*/) const {
        return BsdfSample{mirrored(wo), reflectance, infinity, Lobe::glossy};
    }
};

inline Sharpness sharpness_of(const Mirror& /*mirror*/) { return Sharpness::whole; }

inline MirrorBsdf make_bsdf(const Mirror& mirror, const Shading& shading) {
    return {shading.textures.reflectance(mirror.reflectance), shading.wo};
}

}  // namespace balmer
