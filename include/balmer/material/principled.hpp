#pragma once

#include "balmer/material/conductor.hpp"
#include "balmer/material/glass.hpp"
#include "balmer/material/gloss.hpp"
#include "balmer/material/sheen.hpp"

namespace balmer {

/// glTF's metallic-roughness material, with its extensions for index, specular strength and
/// colour, transmission, dispersion, iridescence, sheen and clear coat. Each roughness is the
/// square root of an alpha.
struct Principled {
    TextureId base_colour, metallic, roughness, ior, specular;
    /// These three are absent if they are zero everywhere.
    TextureId transmission, sheen, clear_coat;
    TextureId sheen_roughness, clear_coat_roughness;
    /// Whether either roughness may be smooth.
    Sharpness sharpness = Sharpness::part;
    /// Whether it transmits as a thin wall, rather than into a solid.
    bool is_thin = false;
    /// Absent if white.
    TextureId specular_colour;
    /// A film that covers the share `iridescence` of the base.
    ThinFilm film;
    TextureId iridescence;
    /// If this disperses, the solid has it in place of `ior`.
    RefractiveIndex solid_ior;

    bool transmits() const { return bool(transmission); }
};

/// One GGX lobe, which a float may be too coarse to resolve.
struct Highlight {
    Ggx ggx;
    /// Of being sampled.
    float chance = 0;

    bool is_rough() const { return chance > 0 && !ggx.is_smooth(); }
};

/// A clear coat, over sheen, over a blend of metal, glass and plastic. A layer dims what is below
/// it by its own albedo, in whichever of the two directions that is greater, which is reciprocal
/// and cannot gain light. A solid has those layers only on its front.
class PrincipledBsdf {
public:
    bool transmits;

    [[gnu::noinline, gnu::flatten]] PrincipledBsdf(const Principled& material,
                                                   const Shading& shading)
        : transmits(material.transmits()),
          wo_(shading.wo),
          is_thin_(transmits && material.is_thin),
          is_inside_(transmits && !is_thin_ && !shading.from_front),
          colour_(shading.textures.reflectance(material.base_colour)),
          sheen_(material.sheen ? shading.textures.reflectance(material.sheen) : 0.0F),
          base_{ggx_of(fraction(shading, material.roughness))},
          coat_{ggx_of(fraction(shading, material.clear_coat_roughness))},
          metal_(fraction(shading, material.metallic)),
          glass_share_((1 - metal_) * fraction(shading, material.transmission)),
          plastic_(std::max(1 - metal_ - glass_share_, 0.0F)),
          film_cover_(fraction(shading, material.iridescence)),
          coat_share_(fraction(shading, material.clear_coat)),
          sheen_peak_(max_lane(sheen_)),
          sheen_alpha_(square(std::max(fraction(shading, material.sheen_roughness), 0.2F))),
          rebound_(base_.ggx),
          gloss_(base_.ggx, index_at(shading, material.ior), fraction(shading, material.specular)) {
        if (material.specular_colour) gloss_.tint(shading.textures(material.specular_colour));
        if (film_cover_ > 0) film_ = material.film.at(shading.textures);
        if (metal_ > 0 && !base_.ggx.is_smooth()) rebound_.fill(colour_, wo_);
        if (glass_share_ > 0 && !is_thin_) make_solid(material, shading);
        if (!is_inside_ && has_layers()) view_ = cover_towards(wo_);
        const float gloss = gloss_.albedo(wo_);
        matte_ = colour_ * (plastic_ * (1 - gloss) * inv_pi / (1 - gloss_.mean_albedo()));
        share_samples(gloss);
    }

    static bool is_sharp() { return false; }

    Spectrum diffuse_part(Vec3f wi) const { return plastic_base(wi) * cover_between(wi).passed(); }

    Spectrum undeflected() const {
        if (!is_thin_ || !base_.ggx.is_smooth()) return 0.0F;
        return through_wall(wo_.z) * view_.passed();
    }

    [[gnu::noinline, gnu::flatten]] BsdfValue evaluate(Vec3f wi) const {
        BsdfValue result = glass_ ? solid_part(wi) : BsdfValue{0.0F, 0, Lobe::transmission};
        if (wi.z <= 0) {
            if (is_thin_ && wi.z < 0 && !base_.ggx.is_smooth()) result = rough_wall(flipped(wi));
            result.value *= cover_between(wi).passed();
            return result;
        }
        const float broad_pdf = broad_chance_ * wi.z * inv_pi;
        result.value += plastic_base(wi);
        if (rebound_.missing() > 0) result.value += rebound_.value(wi) * metal_;
        if (base_.is_rough()) {
            const Ggx::Reflection facets = base_.ggx.reflection(wo_, wi);
            result.value += base_fresnel(facets.cosine) * facets.value;
            result.pdf += base_.chance * facets.pdf;
        }
        if (!is_inside_ && has_layers()) add_layers(wi, result);
        result.lobe = result.pdf > broad_pdf ? Lobe::glossy : Lobe::diffuse;
        result.pdf += broad_pdf;
        return result;
    }

    [[gnu::noinline]] Maybe<BsdfSample> sample(const Sample& u) const {
        float left = u.third;
        if (left < glass_chance_) {
            const Sample rest{u.pair, std::min(left / glass_chance_, just_below_one)};
            return is_thin_ ? sample_wall(rest) : sample_glass(rest);
        }
        left -= glass_chance_;
        const bool is_coat = left < coat_.chance;
        const Highlight& highlight = is_coat ? coat_ : base_;
        const bool is_broad = left >= coat_.chance + base_.chance;
        if (!is_broad && highlight.ggx.is_smooth()) {
            const Spectrum value =
                is_coat ? coat_fresnel(wo_.z) : base_fresnel(wo_.z) * view_.passed();
            return BsdfSample{mirrored(wo_), value / highlight.chance, infinity, Lobe::glossy};
        }
        const Vec3f wi = is_broad ? sample_cosine_hemisphere(u.pair)
                                  : reflect(wo_, highlight.ggx.sample_normal(wo_, u.pair));
        return wi.z > 0 ? sample_towards(wi) : std::nullopt;
    }

private:
    static constexpr float coat_ior = 1.5F;

    /// The layers' albedos.
    struct Cover {
        float coat = 0;
        /// Were it white, and before it is held to 1.
        float fibres = 0;
        float sheen = 0;

        float passed() const { return (1 - coat) * (1 - sheen); }
    };

    static float fraction(const Shading& shading, TextureId id) {
        return id ? std::clamp(shading.textures.number(id), 0.0F, 1.0F) : 0;
    }

    static Ggx ggx_of(float roughness) { return Ggx::of({square(roughness), square(roughness)}); }

    static float index_at(const Shading& shading, TextureId id) {
        return std::clamp(shading.textures.number(id), 1.0F, AlbedoTables::highest_index);
    }

    static Vec3f flipped(Vec3f w) { return {w.x, w.y, -w.z}; }

    [[gnu::noinline]] void make_solid(const Principled& material, const Shading& shading) {
        const Glass glass{
            material.solid_ior.disperses ? material.solid_ior : RefractiveIndex{gloss_.ior()},
            {base_.ggx.alpha},
            film_ ? material.film : ThinFilm{}};
        const RefractiveIndex outer =
            shading.outer_ior != nullptr ? *shading.outer_ior : RefractiveIndex{};
        glass_.emplace(glass, is_inside_ ? glass.ior : outer, is_inside_ ? outer : glass.ior,
                       shading, film_cover_);
    }

    [[gnu::noinline]] BsdfValue solid_part(Vec3f wi) const {
        const BsdfValue whole = glass_ ? glass_->evaluate(wi) : BsdfValue{};
        return {whole.value * glass_tint(wi), whole.pdf * glass_chance_, whole.lobe};
    }

    [[gnu::noinline]] Spectrum film_gloss(float cosine) const {
        return film_ ? film_->reflectance(cosine, gloss_.ior()) * gloss_.strength() : 0.0F;
    }

    Spectrum plastic_base(Vec3f wi) const {
        const Spectrum bare = matte_ * ((1 - gloss_.albedo(wi)) * wi.z);
        if (!film_ || plastic_ == 0) return bare;
        // No table has a film's albedo, so that of a smooth one stands in.
        const Spectrum passed = 1.0F - max(film_gloss(wo_.z), film_gloss(std::max(wi.z, 1e-6F)));
        return mix(bare, colour_ * passed * (plastic_ * inv_pi * wi.z), film_cover_);
    }

    bool has_layers() const { return coat_share_ > 0 || sheen_peak_ > 0; }

    [[gnu::noinline]] Cover cover_towards(Vec3f w) const {
        Cover cover;
        if (coat_share_ > 0) {
            cover.coat = coat_share_ * DielectricAlbedo<float>(albedo_tables.reflected_outside,
                                                               RoughnessPosition(coat_.ggx),
                                                               {coat_ior, coat_ior})
                                           .at(w);
        }
        if (sheen_peak_ > 0) {
            const RoughnessPosition roughness(Ggx{{sheen_alpha_, sheen_alpha_}});
            const float stored = RoughAlbedo{albedo_tables.sheen, roughness}.at(w);
            cover.fibres = stored / (1 - stored);
            cover.sheen = sheen_peak_ * std::min(cover.fibres, 1.0F);
        }
        return cover;
    }

    /// Only a direction on the front meets the layers.
    Cover cover_between(Vec3f wi) const {
        if (!is_thin_ && (wi.z > 0) == is_inside_) return view_;
        const Cover other = cover_towards({wi.x, wi.y, std::abs(wi.z)});
        return {std::max(view_.coat, other.coat), std::max(view_.fibres, other.fibres),
                std::max(view_.sheen, other.sheen)};
    }

    [[gnu::noinline]] void add_layers(Vec3f wi, BsdfValue& result) const {
        const Cover cover = cover_between(wi);
        result.value *= cover.passed();
        if (sheen_peak_ > 0) {
            result.value += sheen_ * (sheen_lobe(sheen_alpha_, wo_, wi) * wi.z * (1 - cover.coat) /
                                      std::max(cover.fibres, 1.0F));
        }
        if (coat_.is_rough()) {
            const Ggx::Reflection facets = coat_.ggx.reflection(wo_, wi);
            result.value += coat_fresnel(facets.cosine) * facets.value;
            result.pdf += coat_.chance * facets.pdf;
        }
    }

    float coat_fresnel(float cosine) const {
        return coat_share_ * fresnel_dielectric(cosine, coat_ior);
    }

    /// As glTF says: Schlick's curve, or under a film the real index that gives the colour.
    Spectrum metal_fresnel(float cosine) const {
        const float grazing = square(square(1 - cosine)) * (1 - cosine);
        const Spectrum bare = mix(colour_, Spectrum(1.0F), grazing);
        if (!film_ || metal_ == 0) return bare;
        const Spectrum amplitude = sqrt(min(colour_, 0.998F));
        return mix(bare, film_->reflectance(cosine, (amplitude + 1.0F) / (1.0F - amplitude)),
                   film_cover_);
    }

    Spectrum dielectric_fresnel(float cosine) const {
        const Spectrum bare = gloss_.reflectance(cosine);
        return film_ ? mix(bare, film_gloss(cosine), film_cover_) : bare;
    }

    /// A solid reflects for itself.
    float glossy_share() const { return is_thin_ ? plastic_ + glass_share_ : plastic_; }

    Spectrum base_fresnel(float cosine) const {
        return metal_fresnel(cosine) * metal_ + dielectric_fresnel(cosine) * glossy_share();
    }

    Spectrum through_wall(float cosine) const {
        return colour_ * max(1.0F - dielectric_fresnel(cosine), 0.0F) * glass_share_;
    }

    MetalRebound wall_rebound() const {
        MetalRebound rebound(base_.ggx);
        rebound.fill(1.0F, wo_);
        return rebound;
    }

    /// A thin wall passes the mirror image of its highlight, and all that its facets mask.
    [[gnu::noinline]] BsdfValue rough_wall(Vec3f image) const {
        const Ggx::Reflection facets = base_.ggx.reflection(wo_, image);
        const MetalRebound rebound = wall_rebound();
        return {through_wall(facets.cosine) * facets.value +
                    rebound.value(image) * colour_ * glass_share_,
                glass_chance_ * mix(facets.pdf, image.z * inv_pi, rebound.missing()),
                Lobe::transmission};
    }

    /// Light that goes in and out again takes on the base colour once.
    Spectrum glass_tint(Vec3f wi) const {
        return wi.z < 0 ? sqrt(colour_) * glass_share_ : glass_share_;
    }

    void share_samples(float gloss) {
        const float bright = mean(colour_);
        const float metal = metal_ * std::max(bright, 0.04F);
        const float passed = std::max(view_.passed(), 0.05F);
        // A highlight is small but bright, so it gets more samples than its energy would give it.
        const auto favoured = [](float share) { return std::sqrt(share) * 0.5F; };
        if (film_) gloss = std::max(gloss, film_cover_ * 0.15F);
        const float plastic_gloss =
            gloss_.strength() > 0 ? favoured(gloss + 1e-4F) * glossy_share() : 0;
        coat_.chance = favoured(view_.coat);
        base_.chance = passed * (metal * (1 - rebound_.missing()) + plastic_gloss);
        glass_chance_ = passed * glass_share_;
        broad_chance_ = passed * (metal * rebound_.missing() + plastic_ * bright) +
                        (is_inside_ || sheen_peak_ == 0 ? 0 : view_.sheen + 0.01F);
        const float total = coat_.chance + base_.chance + glass_chance_ + broad_chance_ + 1e-20F;
        for (float* chance : {&coat_.chance, &base_.chance, &glass_chance_, &broad_chance_}) {
            *chance /= total;
        }
    }

    /// For a direction that a lobe which is not sharp has given.
    Maybe<BsdfSample> sample_towards(Vec3f wi) const {
        if (!glass_) return weighted(wi, evaluate(wi));
        Maybe<BsdfSample> sample = weighted(wi, evaluate(wi));
        if (sample) {
            sample->hero_evidence =
                max(glass_->pdf_spread(wi) * (glass_chance_ / sample->pdf) + 1.0F, 0.0F);
        }
        return sample;
    }

    [[gnu::noinline]] Maybe<BsdfSample> sample_wall(const Sample& u) const {
        if (base_.ggx.is_smooth()) {
            return BsdfSample{.wi = -wo_,
                              .weight = undeflected() / glass_chance_,
                              .pdf = infinity,
                              .lobe = Lobe::transmission,
                              .is_undeflected = true};
        }
        const Vec3f image = u.third < wall_rebound().missing()
                                ? sample_cosine_hemisphere(u.pair)
                                : reflect(wo_, base_.ggx.sample_normal(wo_, u.pair));
        return image.z > 0 ? sample_towards(flipped(image)) : std::nullopt;
    }

    Maybe<BsdfSample> sample_glass(const Sample& u) const {
        Maybe<BsdfSample> sample = glass_ ? glass_->sample(u) : std::nullopt;
        if (!sample) return sample;
        const Vec3f wi = sample->wi;
        if (sample->is_sharp()) {
            sample->weight *= glass_tint(wi) * (cover_between(wi).passed() / glass_chance_);
            return sample;
        }
        Maybe<BsdfSample> whole = sample_towards(wi);
        if (whole) whole->eta = sample->eta;
        return whole;
    }

    Vec3f wo_;
    bool is_thin_, is_inside_;
    Spectrum colour_, sheen_, matte_;
    Highlight base_, coat_;
    /// These three sum to 1.
    float metal_, glass_share_, plastic_;
    float film_cover_, coat_share_, sheen_peak_, sheen_alpha_;
    MetalRebound rebound_;
    Gloss gloss_;
    std::optional<FilmLayer> film_;
    std::optional<GlassBsdf> glass_;
    Cover view_;
    float glass_chance_, broad_chance_;
};

inline Sharpness sharpness_of(const Principled& principled) { return principled.sharpness; }

inline PrincipledBsdf make_bsdf(const Principled& principled, const Shading& shading) {
    return {principled, shading};
}

}  // namespace balmer
