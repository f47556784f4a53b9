#pragma once

#include "balmer/material/conductor.hpp"
#include "balmer/material/refractive_index.hpp"

namespace balmer {

/// A clear layer on a metal, on both sides.
struct CoatedConductor {
    Metal metal;
    Roughness roughness, coat_roughness;
    /// Held between 1 and `AlbedoTables::highest_index`, where the tables balance its energy.
    float ior = 1.5F;
    /// Of one crossing at right angles.
    float optical_depth = 0;
};

/// Three lobes: the coat's own; the metal's, seen through the coat's mean plane and blurred by its
/// roughness (after Weidlich and Wilkie 2007); and a broad one for the light that the coat traps.
/// With both smooth, this is the exact sum of all bounces.
class CoatedConductorBsdf {
public:
    static constexpr bool transmits = false;

    [[gnu::noinline]] CoatedConductorBsdf(const CoatedConductor& material, const Shading& shading)
        : ior_(std::clamp(material.ior, 1.0F, AlbedoTables::highest_index)),
          optical_depth_(material.optical_depth),
          coat_(material.coat_roughness.at(shading.textures)),
          base_(blurred(material.roughness.at(shading.textures))),
          wo_(shading.wo),
          wo_under_(under_surface(wo_, ior_)),
          index_(material.metal.at(shading.textures)),
          reflected_(albedo_tables.reflected_outside, RoughnessPosition(coat_), {ior_, ior_}),
          direct_(albedo_tables.under_coat, RoughnessPosition(base_), {ior_, ior_}) {
        index_ = {index_.eta / ior_, index_.k / ior_};
        const Spectrum metal = off_metal(wo_under_.z, wo_under_.z);
        const float gloss =
            coat_.is_smooth() ? fresnel_dielectric(wo_.z, ior_) : reflected_.at(wo_);
        float rebound_share = 1;
        if (!material.roughness.conserves_energy) {
            // pbrt's walk loses what the coat's facets mask, and ends before most trapped light is
            // out. The share of that which it keeps is fitted to its renders.
            unmasked_ = DielectricAlbedo<float>(albedo_tables.scattered_inside,
                                                RoughnessPosition(coat_), {ior_, ior_})
                            .mean();
            rebound_share = 0.35F * unmasked_;
        }
        float broad = 0;
        if (!is_sharp()) {
            // Trapped light runs at about 60 degrees.
            const Spectrum tint =
                after_rebounds(off_metal(0.5F, 0.5F), (1 - reflected_.mean()) / square(ior_)) *
                rebound_share;
            const float mean_trapped = std::max(1 - reflected_.mean() - direct_.mean(), 1e-4F);
            rebound_ = tint * (trapped(wo_) * inv_pi / mean_trapped);
            broad = mean(tint) * trapped(wo_);
        }
        const float total = gloss + broad + mean(metal) * direct_.at(wo_) + 1e-6F;
        coat_chance_ = gloss / total;
        broad_chance_ = broad / total;
    }

    bool is_sharp() const { return coat_.is_smooth() && base_.is_smooth(); }

    [[gnu::noinline]] BsdfValue evaluate(Vec3f wi) const {
        if (is_sharp() || wi.z <= 0) return {};
        BsdfValue result{rebound_ * (trapped(wi) * wi.z), broad_chance_ * wi.z * inv_pi,
                         Lobe::glossy};
        if (!coat_.is_smooth()) {
            const Ggx::Reflection facets = coat_.reflection(wo_, wi);
            result.value += fresnel_dielectric(facets.cosine, ior_) * facets.value;
            result.pdf += coat_chance_ * facets.pdf;
        }
        if (!base_.is_smooth()) {
            const Vec3f wi_under = under_surface(wi, ior_);
            const Ggx::Reflection facets = base_.reflection(wo_under_, wi_under);
            const float narrowing = wi.z / (square(ior_) * std::max(wi_under.z, 1e-12F));
            result.value +=
                through_coat(facets.cosine, wi.z, wi_under.z) * (facets.value * narrowing);
            result.pdf += base_chance() * facets.pdf * narrowing;
        }
        return result;
    }

    [[gnu::noinline]] Maybe<BsdfSample> sample(const Sample& u) const {
        const auto towards = [&](Vec3f wi) { return weighted(wi, evaluate(wi)); };
        const auto sharp = [&](const Spectrum& weight) {
            return BsdfSample{mirrored(wo_), weight, infinity, Lobe::glossy};
        };
        const auto sharp_base = [&] { return through_coat(wo_under_.z, wo_.z, wo_under_.z); };
        if (is_sharp()) return sharp(sharp_base() + fresnel_dielectric(wo_.z, ior_));
        if (u.third < coat_chance_) {
            if (coat_.is_smooth()) return sharp(fresnel_dielectric(wo_.z, ior_) / coat_chance_);
            return towards(reflect(wo_, coat_.sample_normal(wo_, u.pair)));
        }
        if (u.third < coat_chance_ + broad_chance_)
            return towards(sample_cosine_hemisphere(u.pair));
        if (base_.is_smooth()) return sharp(sharp_base() / base_chance());
        const Vec3f under = reflect(wo_under_, base_.sample_normal(wo_under_, u.pair)) * ior_;
        const float cos_squared = 1 - square(under.x) - square(under.y);
        if (under.z <= 0 || cos_squared <= 0) return std::nullopt;
        return towards({under.x, under.y, std::sqrt(cos_squared)});
    }

private:
    /// A facet of the coat turns a ray by 1 - 1 / ior of its slope, going in and coming out, and
    /// one of the metal by twice its slope.
    Ggx blurred(const Ggx& metal) const {
        if (coat_.is_smooth()) return metal;
        const Vec2f added = coat_.alpha * ((1 - 1 / ior_) / std::numbers::sqrt2_v<float>);
        return Ggx::of({std::hypot(metal.alpha.x, added.x), std::hypot(metal.alpha.y, added.y)});
    }

    float base_chance() const { return std::max(1 - coat_chance_ - broad_chance_, 1e-7F); }

    /// The share of light from `w` that enters the coat, and is not in the metal's own lobe.
    float trapped(Vec3f w) const { return std::max(1 - reflected_.at(w) - direct_.at(w), 0.0F); }

    /// Down through the coat, off the metal and up again. `slant` is the cosine on those ways.
    Spectrum off_metal(float cosine, float slant) const {
        return fresnel_conductor(cosine, index_.eta, index_.k) *
               std::exp(-2 * optical_depth_ / slant);
    }

    /// Sums the bounces between coat and metal as if each kept its direction.
    Spectrum through_coat(float facet_cosine, float cos_i, float cos_i_under) const {
        const Spectrum metal =
            off_metal(facet_cosine, 2 / (1 / wo_under_.z + 1 / std::max(cos_i_under, 1e-12F)));
        const float in = fresnel_dielectric(wo_.z, ior_);
        const float out = fresnel_dielectric(cos_i, ior_);
        return metal * ((1 - in) * (1 - out) * unmasked_) /
               max(1.0F - metal * std::min(in, out), 1e-6F);
    }

    float ior_, optical_depth_;
    Ggx coat_, base_;
    Vec3f wo_, wo_under_;
    ComplexIndex index_;
    DielectricAlbedo<float> reflected_, direct_;
    Spectrum rebound_ = 0.0F;
    float unmasked_ = 1;
    float coat_chance_, broad_chance_;
};

inline Sharpness sharpness_of(const CoatedConductor& coated) {
    const Sharpness coat = coated.coat_roughness.sharpness();
    const Sharpness base = coated.roughness.sharpness();
    if (coat != Sharpness::none) return coat == base ? coat : Sharpness::part;
    // The blur of a rough coat leaves the metal's lobe sharp only if it is very slight.
    const Vec2f alpha = coated.coat_roughness.alpha;
    const bool blurs = !Ggx{alpha * ((1 - 1 / coated.ior) / 2)}.is_smooth();
    return blurs ? Sharpness::none : std::min(base, Sharpness::part);
}

inline CoatedConductorBsdf make_bsdf(const CoatedConductor& coated, const Shading& shading) {
    return {coated, shading};
}

}  // namespace balmer
