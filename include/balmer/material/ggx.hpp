#pragma once

#include "balmer/sampling/warps.hpp"

namespace balmer {

/// The anisotropic GGX distribution of microfacet normals, with height-correlated Smith masking
/// (Heitz 2014, "Understanding the Masking-Shadowing Function").
struct Ggx {
    Vec2f alpha;

    /// Below this a float cannot resolve the lobe, so the surface is treated as smooth.
    bool is_smooth() const { return std::max(alpha.x, alpha.y) < 1e-3F; }

    /// Keeps a surface that is smooth along one axis finite.
    static Ggx of(Vec2f alpha) {
        return {{std::clamp(alpha.x, 1e-4F, 1e2F), std::clamp(alpha.y, 1e-4F, 1e2F)}};
    }

    /// The density of the unit normal (x, y, z), for numbers or spectra.
    template <class Value>
    Value density(const Value& x, const Value& y, const Value& z) const {
        const Value stretched = square(x * (1 / alpha.x)) + square(y * (1 / alpha.y)) + square(z);
        return 1.0F / (square(stretched) * (pi * alpha.x * alpha.y));
    }

    /// |w.z| (1 + 2Λ), from which masking terms follow without dividing by a cosine.
    float spread(Vec3f w) const { return length(Vec3f{w.x * alpha.x, w.y * alpha.y, w.z}); }

    /// G1(wo) / wo.z.
    float unmasked(Vec3f wo) const { return 2 / (wo.z + spread(wo)); }

    /// G2(wo, wi) / wo.z.
    float unmasked(Vec3f wo, Vec3f wi) const {
        const float cos_i = std::abs(wi.z);
        return 2 * cos_i / (cos_i * spread(wo) + wo.z * spread(wi));
    }

    /// A normal, in proportion to its area as `wo` sees it (Dupuy and Benyoub 2023, "Sampling
    /// Visible GGX Normals with Spherical Caps").
    Vec3f sample_normal(Vec3f wo, Vec2f u) const {
        const Vec3f view = normalize(Vec3f{wo.x * alpha.x, wo.y * alpha.y, wo.z});
        const Vec3f half = sample_cap(u, 1 + view.z) + view;
        return normalize(Vec3f{half.x * alpha.x, half.y * alpha.y, std::max(half.z, 1e-7F)});
    }

    struct Reflection {
        /// Of the angle of incidence on the facets that reflect `wo` to `wi`.
        float cosine = 0;
        /// The BSDF's value but for Fresnel's factor, and the density of reflecting off
        /// `sample_normal`.
        float value = 0, pdf = 0;
    };

    Reflection reflection(Vec3f wo, Vec3f wi) const {
        const Vec3f half = normalize(wo + wi);
        const float facets = density(half.x, half.y, half.z) / 4;
        return {std::clamp(dot(wo, half), 1e-6F, 1.0F), facets * unmasked(wo, wi),
                facets * unmasked(wo)};
    }
};

}  // namespace balmer
