#pragma once

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/bsdf.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/roughness.hpp"

namespace balmer {

/// A clear layer on a diffuse base, on both sides.
struct CoatedDiffuse {
    TextureId reflectance;
    Roughness roughness;
    /// Held between 1 and `AlbedoTables::highest_index`, where the tables balance its energy.
    float ior = 1.5F;
    /// Of one crossing at right angles.
    float optical_depth = 0;
    /// Zero for no limit.
    int base_bounce_limit = 0;
};

/// The base forgets where light came from, so its bounces under the coat sum as a geometric series,
/// and what is left is the product of getting in and getting out.
class CoatedDiffuseBsdf {
public:
    static constexpr bool transmits = false;

    CoatedDiffuseBsdf(const CoatedDiffuse& material, const Shading& shading)
        : material_(material),
          ggx_(material.roughness.at(shading.textures)),
          wo_(shading.wo),
          ior_(std::clamp(material.ior, 1.0F, AlbedoTables::highest_index)),
          roughness_(ggx_),
          index_(ior_, ior_),
          reflected_(albedo_tables.reflected_outside, roughness_, index_),
          scattered_(albedo_tables.scattered_outside, roughness_, index_) {
        const bool conserves = material.roughness.conserves_energy;
        const float mean_entering = (conserves ? 1 : scattered_.mean()) - reflected_.mean();
        const float leaving = mean_entering / square(ior_);
        const float inside =
            conserves ? 1
                      : DielectricAlbedo(albedo_tables.scattered_inside, roughness_, index_).mean();
        const float returning = std::max(inside - leaving, 0.0F) * round_trip_transmittance();

        const Spectrum base = shading.textures.reflectance(material.reflectance);
        const Spectrum albedo = base * bounce_sum(base * returning) * entering(wo_);
        base_ = albedo * (inv_pi / square(ior_));

        // A floor keeps the highlight, which is small but bright, from being sampled too rarely.
        const float gloss = reflected_.at(wo_);
        const float matte = mean(albedo) * leaving;
        gloss_chance_ = gloss > 0 ? std::max(gloss / (gloss + matte), 0.15F) : 0;
    }

    static bool is_sharp() { return false; }

    BsdfValue evaluate(Vec3f wi) const {
        if (wi.z <= 0) return {};
        BsdfValue result{base_ * (entering(wi) * wi.z), (1 - gloss_chance_) * wi.z * inv_pi,
                         Lobe::diffuse};
        if (!ggx_.is_smooth()) {
            const Ggx::Reflection facets = ggx_.reflection(wo_, wi);
            result.value += fresnel_dielectric(facets.cosine, ior_) * facets.value;
            if (gloss_chance_ * facets.pdf > result.pdf) result.lobe = Lobe::glossy;
            result.pdf += gloss_chance_ * facets.pdf;
        }
        return result;
    }

    std::optional<BsdfSample> sample(const Sample& u) const {
        const bool glossy = u.third < gloss_chance_;
        if (glossy && ggx_.is_smooth()) {
            const float weight = fresnel_dielectric(wo_.z, ior_) / gloss_chance_;
            return BsdfSample{mirrored(wo_), weight, infinity, Lobe::glossy};
        }
        const Vec3f wi = glossy ? reflect(wo_, ggx_.sample_normal(wo_, u.pair))
                                : sample_cosine_hemisphere(u.pair);
        return weighted(wi, evaluate(wi));
    }

private:
    /// The share of light from outside that reaches the base.
    float entering(Vec3f w) const {
        const float scattered = material_.roughness.conserves_energy ? 1 : scattered_.at(w);
        const float passed = std::max(scattered - reflected_.at(w), 0.0F);
        if (material_.optical_depth == 0) return passed;
        const float cos_refracted = safe_sqrt(1 - (1 - square(w.z)) / square(ior_));
        return passed * std::exp(-material_.optical_depth / cos_refracted);
    }

    /// Light returns to the base mostly from beyond the critical angle. The mean over those angles
    /// is the exponential integral 2 E3(depth), which this follows.
    float round_trip_transmittance() const {
        if (material_.optical_depth == 0) return 1;
        const float cos_critical = std::sqrt(std::max(1 - 1 / square(ior_), 1e-4F));
        const float depth = 2 * material_.optical_depth / cos_critical;
        return std::exp(-depth) / (1 + 0.87F * depth);
    }

    Spectrum bounce_sum(const Spectrum& ratio) const {
        if (material_.base_bounce_limit == 0) return 1.0F / (1.0F - ratio);
        Spectrum total = 1.0F;
        for (int i = 1; i < material_.base_bounce_limit; ++i) total = total * ratio + 1.0F;
        return total;
    }

    Spectrum base_;
    const CoatedDiffuse& material_;
    Ggx ggx_;
    Vec3f wo_;
    float ior_;
    RoughnessPosition roughness_;
    IndexPosition<float> index_;
    DielectricAlbedo<float> reflected_, scattered_;
    float gloss_chance_;
};

inline Sharpness sharpness_of(const CoatedDiffuse& coated) {
    return std::min(coated.roughness.sharpness(), Sharpness::part);
}

inline CoatedDiffuseBsdf make_bsdf(const CoatedDiffuse& coated, const Shading& shading) {
    return {coated, shading};
}

}  // namespace balmer
