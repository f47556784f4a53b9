#pragma once

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/bsdf.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/refractive_index.hpp"
#include "balmer/material/roughness.hpp"
#include "balmer/material/thin_film.hpp"

namespace balmer {

/// The boundary of a clear solid, which lies behind the surface.
struct Glass {
    RefractiveIndex ior;
    Roughness roughness;
    ThinFilm film;
};

/// The light that a rough boundary loses to masking, on either side, goes into one pool and leaves
/// by each direction in proportion to that direction's own loss and to the square of its index.
/// That conserves energy and is reciprocal.
class GlassRebound {
public:
    GlassRebound(const Ggx& ggx, const Spectrum& eta, float nominal_eta, Vec3f wo)
        : GlassRebound(RoughnessPosition(ggx), {eta, nominal_eta}, nominal_eta > 1) {
        const Spectrum missing = lost(near_.at(wo));
        const Spectrum near_pool = lost(near_.mean());
        const Spectrum pool = near_pool + lost(far_.mean()) * square(eta);
        const Spectrum inverse_pool = 1.0F / max(pool, 1e-6F);
        missing_ = mean(missing);
        near_share_ = mean(near_pool * inverse_pool);
        near_scale_ = missing * inverse_pool * inv_pi;
        far_scale_ = near_scale_ * square(eta);
    }

    /// How often to sample this lobe.
    float missing() const { return missing_; }

    Spectrum value(Vec3f wi) const {
        return (wi.z > 0 ? near_scale_ * lost(near_.at(wi)) : far_scale_ * lost(far_.at(wi))) *
               std::abs(wi.z);
    }

    float pdf(Vec3f wi) const {
        return std::abs(wi.z) * inv_pi * (wi.z > 0 ? near_share_ : 1 - near_share_);
    }

    Vec3f sample(Vec2f u, float u_side) const {
        const Vec3f wi = sample_cosine_hemisphere(u);
        return u_side < near_share_ ? wi : -wi;
    }

private:
    GlassRebound(const RoughnessPosition& roughness, const IndexPosition<Spectrum>& index,
                 bool from_outside)
        : near_(table_for(from_outside), roughness, index),
          far_(table_for(!from_outside), roughness, index) {}

    static const AlbedoTables::ByIndex& table_for(bool outside) {
        return outside ? albedo_tables.scattered_outside : albedo_tables.scattered_inside;
    }

    static Spectrum lost(const Spectrum& albedo) { return clamp_to_unit(1.0F - albedo); }

    DielectricAlbedo<Spectrum> near_, far_;
    Spectrum near_scale_, far_scale_;
    float missing_, near_share_;
};

/// Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces", at every
/// wavelength at once. Only smooth refraction with dispersion leaves the hero on its own.
class GlassBsdf {
public:
    static constexpr bool transmits = true;

    /// `before` and `beyond` are the indices on the path's side of the surface, and on the other.
    /// Any film covers the share `film_cover` of the surface.
    GlassBsdf(const Glass& glass, const RefractiveIndex& before, const RefractiveIndex& beyond,
              const Shading& shading, float film_cover = 1)
        : eta_(beyond.at(shading.textures) / before.at(shading.textures)),
          compression_(shading.transport == Transport::radiance ? 1.0F / square(eta_) : 1.0F),
          film_(glass.film.at(shading.textures, before.at(shading.textures))),
          wavelengths_(shading.textures.wavelengths),
          ggx_(glass.roughness.at(shading.textures)),
          wo_(shading.wo),
          nominal_eta_(beyond.nominal / before.nominal),
          film_cover_(film_cover),
          disperses_(before.disperses || beyond.disperses) {
        if (is_sharp()) return;
        // A lane whose indices matched would be a sharp lobe among rough ones.
        if (disperses_)
            eta_ = if_positive(square(eta_ - 1.0F) - square(least_step), eta_,
                               nominal_eta_ > 1 ? 1 + least_step : 1 - least_step);
        if (glass.roughness.conserves_energy) rebound_.emplace(ggx_, eta_, nominal_eta_, wo_);
    }

    /// Between equal indices, facets do nothing.
    static bool is_index_matched(float eta) { return std::abs(eta - 1) < least_step; }

    bool is_sharp() const { return ggx_.is_smooth() || is_index_matched(nominal_eta_); }

    BsdfValue evaluate(Vec3f wi) const {
        if (is_sharp() || wi.z == 0) return {};
        const PerLane lanes = scatter(wi);
        return {lanes.value, dot(lanes.pdf, wavelengths_.hero_odds), lobe_towards(wi)};
    }

    /// The density of `wi` had each lane been the hero, less the one that `evaluate` gives.
    Spectrum pdf_spread(Vec3f wi) const {
        if (is_sharp() || wi.z == 0 || !(disperses_ || film_)) return 0.0F;
        const Spectrum pdf = scatter(wi).pdf;
        return pdf - dot(pdf, wavelengths_.hero_odds);
    }

    Maybe<BsdfSample> sample(const Sample& u) const {
        if (is_sharp()) return sample_smooth(u.third);
        const std::optional<Vec3f> wi = sample_rough(u);
        if (!wi) return std::nullopt;
        const PerLane lanes = scatter(*wi);
        const float pdf = dot(lanes.pdf, wavelengths_.hero_odds);
        if (!(pdf > 0)) return std::nullopt;
        return BsdfSample{*wi,
                          lanes.value / pdf,
                          pdf,
                          lobe_towards(*wi),
                          wi->z < 0 ? nominal_eta_ : 1,
                          lanes.pdf / pdf};
    }

private:
    static constexpr float least_step = 1e-3F;

    struct PerLane {
        Spectrum value, pdf;
    };

    static Lobe lobe_towards(Vec3f wi) { return wi.z < 0 ? Lobe::transmission : Lobe::glossy; }

    template <class Cosine>
    Spectrum fresnel(const Cosine& cosine) const {
        if (!film_) return fresnel_dielectric(cosine, eta_);
        const Spectrum covered = film_->reflectance(cosine, eta_);
        return film_cover_ < 1 ? mix(fresnel_dielectric(cosine, eta_), covered, film_cover_)
                               : covered;
    }

    Maybe<BsdfSample> sample_smooth(float u) const {
        const int hero = wavelengths_.hero;
        const Spectrum reflected = fresnel(wo_.z);
        if (u < reflected[hero]) {
            const Spectrum weight = reflected / dot(reflected, wavelengths_.hero_odds);
            return BsdfSample{mirrored(wo_), weight, infinity, Lobe::glossy, 1, weight};
        }
        const std::optional<Vec3f> wi = refract(wo_, {0, 0, 1}, eta_[hero]);
        if (!wi) return std::nullopt;
        Spectrum kept = 1.0F;
        if (disperses_) {
            kept = wavelengths_.hero_alone();
        } else if (film_) {
            kept = (1.0F - reflected) / dot(1.0F - reflected, wavelengths_.hero_odds);
        }
        return BsdfSample{*wi, kept * compression_, infinity, Lobe::transmission, nominal_eta_,
                          kept};
    }

    std::optional<Vec3f> sample_rough(const Sample& u) const {
        const float missing = rebound_ ? rebound_->missing() : 0;
        if (u.third < missing) return rebound_->sample(u.pair, u.third / missing);
        const float eta = eta_[wavelengths_.hero];
        const Vec3f normal = ggx_.sample_normal(wo_, u.pair);
        const float cosine = std::max(dot(wo_, normal), 1e-6F);
        const float reflected =
            film_ ? fresnel(cosine)[wavelengths_.hero] : fresnel_dielectric(cosine, eta);
        if (u.third < mix(missing, 1.0F, reflected)) {
            const Vec3f wi = reflect(wo_, normal);
            return wi.z > 0 ? std::optional(wi) : std::nullopt;
        }
        const std::optional<Vec3f> wi = refract(wo_, normal, eta);
        return wi && wi->z < 0 ? wi : std::nullopt;
    }

    PerLane scatter(Vec3f wi) const {
        PerLane lanes = wi.z > 0 ? reflection(wi) : refraction(wi);
        if (rebound_) {
            lanes.value += rebound_->value(wi);
            lanes.pdf = mix(lanes.pdf, Spectrum(rebound_->pdf(wi)), rebound_->missing());
        }
        if (wi.z < 0) lanes.value *= compression_;
        return lanes;
    }

    PerLane reflection(Vec3f wi) const {
        const Ggx::Reflection facets = ggx_.reflection(wo_, wi);
        const Spectrum reflected = fresnel(facets.cosine);
        return {reflected * facets.value, reflected * facets.pdf};
    }

    /// Each wavelength gets from `wo` to `wi` through facets of its own.
    PerLane refraction(Vec3f wi) const {
        Spectrum x = eta_ * wi.x + wo_.x;
        Spectrum y = eta_ * wi.y + wo_.y;
        Spectrum z = eta_ * wi.z + wo_.z;
        const Spectrum inverse_length = 1.0F / sqrt(square(x) + square(y) + square(z));
        const Spectrum upwards = if_positive(z, inverse_length, -inverse_length);
        x *= upwards;
        y *= upwards;
        z *= upwards;
        const Spectrum cos_o = x * wo_.x + y * wo_.y + z * wo_.z;
        const Spectrum cos_i = -(x * wi.x + y * wi.y + z * wi.z);
        const Spectrum transmitted =
            film_ ? 1.0F - fresnel(cos_o) : fresnel_transmitted(cos_o, cos_i, eta_);
        const Spectrum passed =
            transmitted * ggx_.density(x, y, z) * cos_o * cos_i * square(eta_ * inverse_length);
        const Spectrum facets =
            if_positive(min(cos_o, cos_i), if_positive(passed, passed, 0.0F), 0.0F);
        return {facets * ggx_.unmasked(wo_, wi), facets * ggx_.unmasked(wo_)};
    }

    Spectrum eta_, compression_;
    std::optional<FilmLayer> film_;
    const Wavelengths& wavelengths_;
    Ggx ggx_;
    Vec3f wo_;
    float nominal_eta_, film_cover_;
    bool disperses_;
    std::optional<GlassRebound> rebound_;
};

inline Sharpness sharpness_of(const Glass& glass) {
    const bool may_vanish = GlassBsdf::is_index_matched(glass.ior.nominal);
    return std::max(glass.roughness.sharpness(), may_vanish ? Sharpness::part : Sharpness::none);
}

inline GlassBsdf make_bsdf(const Glass& glass, const Shading& shading) {
    const RefractiveIndex outer =
        shading.outer_ior != nullptr ? *shading.outer_ior : RefractiveIndex{};
    return {glass, shading.from_front ? outer : glass.ior, shading.from_front ? glass.ior : outer,
            shading};
}

}  // namespace balmer
