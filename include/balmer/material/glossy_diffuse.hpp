#pragma once

#include "balmer/material/bsdf.hpp"
#include "balmer/sampling/warps.hpp"

namespace balmer {

/// Lambert's law back and through, and a Blinn-Phong highlight, on both sides. At wavelengths where
/// the three shares add up to more than 1, they are scaled down together.
struct GlossyDiffuse {
    TextureId reflectance;
    /// Either may be absent.
    TextureId transmittance, specular;
    float exponent = 0;

    bool transmits() const { return bool(transmittance); }
};

class GlossyDiffuseBsdf {
public:
    bool transmits;

    [[gnu::noinline]] GlossyDiffuseBsdf(const GlossyDiffuse& material, const Shading& shading)
        : transmits(material.transmits()), wo_(shading.wo), exponent_(material.exponent) {
        const auto read = [&](TextureId id) {
            return id ? shading.textures.reflectance(id) : 0.0F;
        };
        back_ = read(material.reflectance);
        through_ = read(material.transmittance);
        gloss_ = read(material.specular);
        const Spectrum scale = 1.0F / max(back_ + through_ + gloss_, 1.0F);
        back_ *= scale;
        through_ *= scale;
        gloss_ *= scale;
        const float total = std::max(sum(back_) + sum(through_) + sum(gloss_), 1e-20F);
        through_chance_ = sum(through_) / total;
        gloss_chance_ = sum(gloss_) / total;
        back_chance_ = sum(back_) / total;
        // Makes the highlight's albedo exact at right angles, where it is greatest.
        const float n = exponent_;
        if (material.specular) gloss_ *= (n + 2) * (n + 4) / (8 * pi * (std::exp2(-n / 2) + n));
    }

    static bool is_sharp() { return false; }

    Spectrum diffuse_part(Vec3f wi) const { return back_ * (wi.z * inv_pi); }

    [[gnu::noinline]] BsdfValue evaluate(Vec3f wi) const {
        const float lambert = std::abs(wi.z) * inv_pi;
        if (wi.z <= 0) return {through_ * lambert, through_chance_ * lambert, Lobe::transmission};
        BsdfValue result{back_ * lambert, back_chance_ * lambert, Lobe::diffuse};
        if (gloss_chance_ == 0) return result;
        const Vec3f half = normalize(wo_ + wi);
        // In terms of the sine, which keeps its precision in a narrow highlight.
        const float sine_squared = std::min(square(half.x) + square(half.y), just_below_one);
        const float falloff = std::exp(exponent_ / 2 * std::log1p(-sine_squared));
        const float pdf =
            gloss_chance_ * (exponent_ + 1) * falloff / (8 * pi * std::max(dot(wo_, half), 1e-6F));
        if (pdf > result.pdf) result.lobe = Lobe::glossy;
        result.value += gloss_ * (falloff * wi.z);
        result.pdf += pdf;
        return result;
    }

    [[gnu::noinline]] Maybe<BsdfSample> sample(const Sample& u) const {
        if (u.third < gloss_chance_) {
            const Vec3f wi = reflect(wo_, sample_half(u.pair));
            return wi.z > 0 ? weighted(wi, evaluate(wi)) : std::nullopt;
        }
        const Vec3f up = sample_cosine_hemisphere(u.pair);
        const Vec3f wi = u.third < gloss_chance_ + through_chance_ ? -up : up;
        return weighted(wi, evaluate(wi));
    }

private:
    /// In proportion to its cosine raised to the exponent.
    Vec3f sample_half(Vec2f u) const {
        const float log_cosine = std::log1p(-u.x) / (exponent_ + 1);
        const float sine = safe_sqrt(-std::expm1(2 * log_cosine));
        return {sine * std::cos(2 * pi * u.y), sine * std::sin(2 * pi * u.y), std::exp(log_cosine)};
    }

    Spectrum back_, through_, gloss_;
    Vec3f wo_;
    float exponent_;
    float back_chance_, through_chance_, gloss_chance_;
};

inline Sharpness sharpness_of(const GlossyDiffuse& /*material*/) { return Sharpness::none; }

inline GlossyDiffuseBsdf make_bsdf(const GlossyDiffuse& material, const Shading& shading) {
    return {material, shading};
}

}  // namespace balmer
