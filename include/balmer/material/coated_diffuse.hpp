#pragma once

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/bsdf.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/roughness.hpp"
#include "balmer/material/thin_film.hpp"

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
    /// On top of the coat.
    ThinFilm film;
};

/// The base forgets where light came from, so its bounces under the coat sum as a geometric series,
/// and what is left is the product of getting in and getting out.
class CoatedDiffuseBsdf {
public:
    static constexpr bool transmits = false;

    CoatedDiffuseBsdf(const CoatedDiffuse& material, const Shading& shading)
        : film_(material.film.at(shading.textures)),
          material_(material),
          ggx_(material.roughness.at(shading.textures)),
          wo_(shading.wo),
          ior_(std::clamp(material.ior, 1.0F, AlbedoTables::highest_index)),
          roughness_(ggx_),
          index_(ior_, ior_),
          reflected_(albedo_tables.reflected_outside, roughness_, index_),
          scattered_(albedo_tables.scattered_outside, roughness_, index_) {
        const bool conserves = material.roughness.conserves_energy;
        const Spectrum mean_entering =
            film_ ? mean_past_film() : (conserves ? 1 : scattered_.mean()) - reflected_.mean();
        const Spectrum leaving = mean_entering / square(ior_);
        const float inside =
            conserves ? 1
                      : DielectricAlbedo(albedo_tables.scattered_inside, roughness_, index_).mean();
        const Spectrum returning = max(inside - leaving, 0.0F) * round_trip_transmittance();

        const Spectrum base = shading.textures.reflectance(material.reflectance);
        const Spectrum albedo = base * bounce_sum(base * returning) * entering(wo_);
        base_ = albedo * (inv_pi / square(ior_));

        // A floor keeps the highlight, which is small but bright, from being sampled too rarely.
        const float gloss = film_ ? mean(off_film(wo_)) : reflected_.at(wo_);
        const float matte = mean(albedo * leaving);
        gloss_chance_ = gloss > 0 ? std::max(gloss / (gloss + matte), 0.15F) : 0;
    }

    static bool is_sharp() { return false; }

    BsdfValue evaluate(Vec3f wi) const {
        if (wi.z <= 0) return {};
        BsdfValue result{base_ * (entering(wi) * wi.z), (1 - gloss_chance_) * wi.z * inv_pi,
                         Lobe::diffuse};
        if (!ggx_.is_smooth()) {
            const Ggx::Reflection facets = ggx_.reflection(wo_, wi);
            result.value += fresnel(facets.cosine) * facets.value;
            if (gloss_chance_ * facets.pdf > result.pdf) result.lobe = Lobe::glossy;
            result.pdf += gloss_chance_ * facets.pdf;
        }
        return result;
    }

    std::optional<BsdfSample> sample(const Sample& u) const {
        const bool glossy = u.third < gloss_chance_;
        if (glossy && ggx_.is_smooth()) {
            return BsdfSample{mirrored(wo_), fresnel(wo_.z) / gloss_chance_, infinity,
                              Lobe::glossy};
        }
        const Vec3f wi = glossy ? reflect(wo_, ggx_.sample_normal(wo_, u.pair))
                                : sample_cosine_hemisphere(u.pair);
        return weighted(wi, evaluate(wi));
    }

private:
    Spectrum fresnel(float cosine) const {
        return film_ ? film_->reflectance(cosine, ior_) : fresnel_dielectric(cosine, ior_);
    }

    /// The share of light from `w` that the filmed coat reflects. It is exact if the coat is
    /// smooth. Otherwise the film changes the tables' figure by as much as it does on a typical
    /// facet.
    [[gnu::noinline]] Spectrum off_film(Vec3f w) const {
        if (ggx_.is_smooth()) return fresnel(w.z);
        const float alpha = std::min((ggx_.alpha.x + ggx_.alpha.y) / 2, 1.0F);
        const float cosine = mix(w.z, 0.85F, 1.5F * alpha / (alpha + 0.5F));
        const float unmasked = RoughAlbedo{albedo_tables.mirror, roughness_}.at(w);
        return clamp_to_unit((fresnel(cosine) - fresnel_dielectric(cosine, ior_)) * unmasked +
                             reflected_.at(w));
    }

    /// Over the hemisphere, by Gauss's five-point rule.
    [[gnu::noinline]] Spectrum mean_past_film() const {
        constexpr std::array<Vec2f, 5> rule{{{0.046910F, 0.118463F},
                                             {0.230765F, 0.239314F},
                                             {0.5F, 0.284444F},
                                             {0.769235F, 0.239314F},
                                             {0.953090F, 0.118463F}}};
        Spectrum passed = 1.0F;
        for (const auto [cosine, weight] : rule) {
            const float across = std::sqrt((1 - square(cosine)) / 2);
            passed += off_film({across, across, cosine}) * (-2 * cosine * weight);
        }
        return passed;
    }

    /// The share of light from outside that reaches the base.
    Spectrum entering(Vec3f w) const {
        const float scattered = material_.roughness.conserves_energy ? 1 : scattered_.at(w);
        const Spectrum passed =
            film_ ? 1.0F - off_film(w) : std::max(scattered - reflected_.at(w), 0.0F);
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
    std::optional<FilmLayer> film_;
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
