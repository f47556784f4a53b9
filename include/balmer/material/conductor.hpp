#pragma once

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/bsdf.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/roughness.hpp"
#include "balmer/material/thin_film.hpp"

namespace balmer {

struct ComplexIndex {
    Spectrum eta, k;
};

struct Metal {
    /// Without `k`, `eta` holds the reflectance at normal incidence instead.
    TextureId eta, k;

    ComplexIndex at(const TextureReader& textures) const {
        if (k) return {textures(eta), textures(k)};
        // The absorption that gives this reflectance at an index of 1.
        const Spectrum reflectance = min(max(textures(eta), 0.0F), 0.99999F);
        return {1.0F, sqrt(reflectance / (1.0F - reflectance)) * 2.0F};
    }
};

/// A metal, on both sides.
struct Conductor {
    Metal metal;
    Roughness roughness;
    ThinFilm film;
    /// If given, it multiplies the reflectance at every angle.
    TextureId tint;
};

/// What is left of light that bounces on a surface at least twice, if after each bounce but the
/// first it gets away with this chance.
inline Spectrum after_rebounds(const Spectrum& reflectance, float escape_chance) {
    return square(reflectance) * escape_chance / (1.0F - reflectance * (1 - escape_chance));
}

/// A broad lobe for the light that bounces again among a metal's facets (Kulla and Conty 2017,
/// "Revisiting Physically Based Shading at Imageworks"). It is black until it is filled.
class MetalRebound {
public:
    explicit MetalRebound(const Ggx& ggx) : albedo_{albedo_tables.mirror, RoughnessPosition(ggx)} {}

    void fill(const Spectrum& normal_reflectance, Vec3f wo) {
        const float mean_missing = std::max(1 - albedo_.mean(), 1e-6F);
        // Schlick's curve, averaged over the hemisphere.
        const Spectrum fresnel = mix(normal_reflectance, Spectrum(1.0F), 1 / 21.0F);
        missing_ = 1 - albedo_.at(wo);
        scale_ = after_rebounds(fresnel, 1 - mean_missing) * (missing_ * inv_pi / mean_missing);
    }

    /// How often to sample this lobe, by the cosine.
    float missing() const { return missing_; }
    Spectrum value(Vec3f wi) const { return scale_ * ((1 - albedo_.at(wi)) * wi.z); }

private:
    Spectrum scale_ = 0.0F;
    RoughAlbedo albedo_;
    float missing_ = 0;
};

class ConductorBsdf {
public:
    static constexpr bool transmits = false;

    ConductorBsdf(const Conductor& conductor, const Shading& shading)
        : index_(conductor.metal.at(shading.textures)),
          tint_(conductor.tint ? shading.textures.reflectance(conductor.tint) : 1.0F),
          film_(conductor.film.at(shading.textures)),
          ggx_(conductor.roughness.at(shading.textures)),
          wo_(shading.wo),
          rebound_(ggx_) {
        if (conductor.roughness.conserves_energy && !is_sharp()) rebound_.fill(fresnel(1), wo_);
    }

    bool is_sharp() const { return ggx_.is_smooth(); }

    BsdfValue evaluate(Vec3f wi) const {
        if (is_sharp() || wi.z <= 0) return {};
        const Ggx::Reflection facets = ggx_.reflection(wo_, wi);
        const Spectrum single = fresnel(facets.cosine) * facets.value;
        if (rebound_.missing() <= 0) return {single, facets.pdf, Lobe::glossy};
        return {single + rebound_.value(wi), mix(facets.pdf, wi.z * inv_pi, rebound_.missing()),
                Lobe::glossy};
    }

    Maybe<BsdfSample> sample(const Sample& u) const {
        if (is_sharp()) return BsdfSample{mirrored(wo_), fresnel(wo_.z), infinity, Lobe::glossy};
        const Vec3f wi = u.third < rebound_.missing()
                             ? sample_cosine_hemisphere(u.pair)
                             : reflect(wo_, ggx_.sample_normal(wo_, u.pair));
        return weighted(wi, evaluate(wi));
    }

private:
    Spectrum fresnel(float cosine) const {
        return tint_ * (film_ ? film_->reflectance(cosine, index_.eta, index_.k)
                              : fresnel_conductor(cosine, index_.eta, index_.k));
    }

    ComplexIndex index_;
    Spectrum tint_;
    std::optional<FilmLayer> film_;
    Ggx ggx_;
    Vec3f wo_;
    MetalRebound rebound_;
};

inline Sharpness sharpness_of(const Conductor& conductor) {
    return conductor.roughness.sharpness();
}

inline ConductorBsdf make_bsdf(const Conductor& conductor, const Shading& shading) {
    return {conductor, shading};
}

}  // namespace balmer
