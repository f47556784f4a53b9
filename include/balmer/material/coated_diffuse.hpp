#pragma once

#include "balmer/material/bsdf.hpp"
#include "balmer/material/coat.hpp"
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
    /// On top of the coat.
    ThinFilm film;
    /// If given, it spares each hit from working the coat out.
    Id<PlainCoat> plain;
    /// Whether the base tints light only once, however often the coat sends it back.
    bool keeps_colour = false;

    float held_ior() const { return std::clamp(ior, 1.0F, AlbedoTables::highest_index); }

    Coat coat(const Ggx& ggx, const std::optional<FilmLayer>& layer) const {
        return {ggx, roughness.conserves_energy, held_ior(), optical_depth, layer};
    }
};

/// The base forgets where light came from, so its bounces under the coat sum as a geometric series,
/// and what is left is the product of getting in and getting out.
class CoatedDiffuseBsdf {
public:
    static constexpr bool transmits = false;

    CoatedDiffuseBsdf(const CoatedDiffuse& material, const Shading& shading)
        : material_(material),
          plain_(material.plain ? &shading.textures.palette.coats[material.plain.index] : nullptr),
          ggx_(material.roughness.at(shading.textures)),
          wo_(shading.wo),
          ior_(material.held_ior()) {
        const Spectrum base = shading.textures.reflectance(material.reflectance);
        if (plain_ == nullptr) {
            const Coat& coat =
                coat_.emplace(material.coat(ggx_, material.film.at(shading.textures)));
            const Spectrum leaving = coat.leaving();
            balance(base, leaving, coat.returning(leaving), coat.entering(wo_),
                    coat.reflected(wo_));
        } else {
            balance(base, plain_->leaving, plain_->returning, entering(wo_),
                    plain_->reflected.at(wo_.z));
        }
    }

    static bool is_sharp() { return false; }

    Spectrum diffuse_part(Vec3f wi) const { return base_ * (entering(wi) * wi.z); }

    BsdfValue evaluate(Vec3f wi) const {
        if (wi.z <= 0) return {};
        BsdfValue result{diffuse_part(wi), (1 - gloss_chance_) * wi.z * inv_pi, Lobe::diffuse};
        if (!ggx_.is_smooth()) {
            const Ggx::Reflection facets = ggx_.reflection(wo_, wi);
            result.value += fresnel(facets.cosine) * facets.value;
            if (gloss_chance_ * facets.pdf > result.pdf) result.lobe = Lobe::glossy;
            result.pdf += gloss_chance_ * facets.pdf;
        }
        return result;
    }

    Maybe<BsdfSample> sample(const Sample& u) const {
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
    void balance(const Spectrum& base, const Spectrum& leaving, const Spectrum& returning,
                 const Spectrum& entered, float gloss) {
        const Spectrum albedo =
            base * bounce_sum(material_.keeps_colour ? returning : base * returning) * entered;
        base_ = albedo * (inv_pi / square(ior_));
        // A floor keeps the highlight, which is small but bright, from being sampled too rarely.
        const float matte = mean(albedo * leaving);
        gloss_chance_ = gloss > 0 ? std::max(gloss / (gloss + matte), 0.15F) : 0;
    }

    Spectrum fresnel(float cosine) const {
        return plain_ != nullptr ? fresnel_dielectric(cosine, ior_) : coat_->fresnel(cosine);
    }

    Spectrum entering(Vec3f w) const {
        return plain_ != nullptr ? plain_->entering.at(w.z) : coat_->entering(w);
    }

    Spectrum bounce_sum(const Spectrum& ratio) const {
        if (material_.base_bounce_limit == 0) return 1.0F / (1.0F - ratio);
        Spectrum total = 1.0F;
        for (int i = 1; i < material_.base_bounce_limit; ++i) total = total * ratio + 1.0F;
        return total;
    }

    Spectrum base_;
    /// Only if there is no plain one.
    std::optional<Coat> coat_;
    const CoatedDiffuse& material_;
    const PlainCoat* plain_;
    Ggx ggx_;
    Vec3f wo_;
    float ior_, gloss_chance_ = 0;
};

inline Sharpness sharpness_of(const CoatedDiffuse& coated) {
    return std::min(coated.roughness.sharpness(), Sharpness::part);
}

inline CoatedDiffuseBsdf make_bsdf(const CoatedDiffuse& coated, const Shading& shading) {
    return {coated, shading};
}

}  // namespace balmer
