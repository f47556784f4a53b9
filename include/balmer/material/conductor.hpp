#pragma once

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/bsdf.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/roughness.hpp"

namespace balmer {

/// A metal, on both sides.
struct Conductor {
    /// Without `k`, `eta` holds the reflectance at normal incidence instead.
    TextureId eta, k;
    Roughness roughness;
};

/// GGX, plus a broad lobe for the light that bounces again among the facets (Kulla and Conty 2017,
/// "Revisiting Physically Based Shading at Imageworks").
class ConductorBsdf {
public:
    static constexpr bool transmits = false;

    ConductorBsdf(const Spectrum& eta, const Spectrum& k, Ggx ggx, bool conserves_energy, Vec3f wo)
        : eta_(eta),
          k_(k),
          ggx_(ggx),
          wo_(wo),
          albedo_{albedo_tables.mirror, RoughnessPosition(ggx)} {
        if (!conserves_energy || ggx.is_smooth()) return;
        const float mean_missing = std::max(1 - albedo_.mean(), 1e-6F);
        // Schlick's curve, averaged over the hemisphere.
        const Spectrum fresnel = mix(fresnel_conductor(1, eta, k), Spectrum(1.0F), 1 / 21.0F);
        const Spectrum tint =
            square(fresnel) * (1 - mean_missing) / (1.0F - fresnel * mean_missing);
        missing_ = 1 - albedo_.at(wo);
        rebound_ = tint * (missing_ * inv_pi / mean_missing);
    }

    bool is_sharp() const { return ggx_.is_smooth(); }

    BsdfValue evaluate(Vec3f wi) const {
        if (is_sharp() || wi.z <= 0) return {};
        const Ggx::Reflection facets = ggx_.reflection(wo_, wi);
        const Spectrum single = fresnel_conductor(facets.cosine, eta_, k_) * facets.value;
        if (missing_ <= 0) return {single, facets.pdf, Lobe::glossy};
        return {single + rebound_ * ((1 - albedo_.at(wi)) * wi.z),
                mix(facets.pdf, wi.z * inv_pi, missing_), Lobe::glossy};
    }

    std::optional<BsdfSample> sample(const Sample& u) const {
        if (is_sharp()) {
            return BsdfSample{mirrored(wo_), fresnel_conductor(wo_.z, eta_, k_), infinity,
                              Lobe::glossy};
        }
        const Vec3f wi = u.third < missing_ ? sample_cosine_hemisphere(u.pair)
                                            : reflect(wo_, ggx_.sample_normal(wo_, u.pair));
        return weighted(wi, evaluate(wi));
    }

private:
    Spectrum eta_, k_;
    Spectrum rebound_ = 0.0F;
    Ggx ggx_;
    Vec3f wo_;
    RoughAlbedo albedo_;
    float missing_ = 0;
};

inline Sharpness sharpness_of(const Conductor& conductor) {
    return conductor.roughness.sharpness();
}

inline ConductorBsdf make_bsdf(const Conductor& conductor, const Shading& shading) {
    const TextureReader& textures = shading.textures;
    Spectrum eta = textures(conductor.eta);
    Spectrum k;
    if (conductor.k) {
        k = textures(conductor.k);
    } else {
        // The absorption that gives this reflectance at an index of 1.
        const Spectrum reflectance = min(max(eta, 0.0F), 0.99999F);
        k = sqrt(reflectance / (1.0F - reflectance)) * 2.0F;
        eta = 1.0F;
    }
    const Roughness& roughness = conductor.roughness;
    return {eta, k, roughness.at(textures), roughness.conserves_energy, shading.wo};
}

}  // namespace balmer
