#pragma once

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/thin_film.hpp"

namespace balmer {

/// What gets through a clear layer to a diffuse base, and back out.
class Coat {
public:
    /// `ior` is within the range of the albedo tables.
    Coat(const Ggx& ggx, bool conserves_energy, float ior, float optical_depth,
         const std::optional<FilmLayer>& film)
        : film_(film),
          ggx_(ggx),
          conserves_energy_(conserves_energy),
          ior_(ior),
          optical_depth_(optical_depth),
          roughness_(ggx_),
          index_(ior_, ior_),
          reflected_(albedo_tables.reflected_outside, roughness_, index_),
          scattered_(albedo_tables.scattered_outside, roughness_, index_) {}

    Spectrum fresnel(float cosine) const {
        return film_ ? film_->reflectance(cosine, ior_) : fresnel_dielectric(cosine, ior_);
    }

    /// The share of light from outside that it reflects, over all lanes.
    float reflected(Vec3f w) const { return film_ ? mean(off_film(w)) : reflected_.at(w); }

    /// The share of light from outside that reaches the base.
    Spectrum entering(Vec3f w) const {
        const float scattered = conserves_energy_ ? 1 : scattered_.at(w);
        const Spectrum passed =
            film_ ? 1.0F - off_film(w) : std::max(scattered - reflected_.at(w), 0.0F);
        if (optical_depth_ == 0) return passed;
        const float cos_refracted = safe_sqrt(1 - (1 - square(w.z)) / square(ior_));
        return passed * std::exp(-optical_depth_ / cos_refracted);
    }

    /// The share of the base's light that gets out.
    Spectrum leaving() const {
        const Spectrum mean_entering =
            film_ ? mean_past_film()
                  : (conserves_energy_ ? 1 : scattered_.mean()) - reflected_.mean();
        return mean_entering / square(ior_);
    }

    /// The share of the base's light that comes back to it.
    Spectrum returning(const Spectrum& leaving) const {
        const float inside =
            conserves_energy_
                ? 1
                : DielectricAlbedo(albedo_tables.scattered_inside, roughness_, index_).mean();
        return max(inside - leaving, 0.0F) * round_trip_transmittance();
    }

private:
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

    /// Light returns to the base mostly from beyond the critical angle. The mean over those angles
    /// is the exponential integral 2 E3(depth), which this follows.
    float round_trip_transmittance() const {
        if (optical_depth_ == 0) return 1;
        const float cos_critical = std::sqrt(std::max(1 - 1 / square(ior_), 1e-4F));
        const float depth = 2 * optical_depth_ / cos_critical;
        return std::exp(-depth) / (1 + 0.87F * depth);
    }

    std::optional<FilmLayer> film_;
    Ggx ggx_;
    bool conserves_energy_;
    float ior_, optical_depth_;
    RoughnessPosition roughness_;
    IndexPosition<float> index_;
    DielectricAlbedo<float> reflected_, scattered_;
};

/// The figures of a coat that is the same everywhere, and has neither film nor grain.
struct PlainCoat {
    AlbedoCurve entering{}, reflected{};
    float leaving = 0, returning = 0;

    explicit PlainCoat(const Coat& coat)
        : leaving(coat.leaving()[0]), returning(coat.returning(leaving)[0]) {
        for (int node = 0; node < AlbedoCurve::node_count; ++node) {
            const float cosine = square(node / (AlbedoCurve::node_count - 1.0F));
            const Vec3f w{safe_sqrt(1 - square(cosine)), 0, cosine};
            entering.by_angle[node] = coat.entering(w)[0];
            reflected.by_angle[node] = coat.reflected(w);
        }
    }
};

}  // namespace balmer
