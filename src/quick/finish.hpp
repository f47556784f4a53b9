#pragma once

#include "balmer/scene/scene.hpp"

namespace balmer::quick {

/// A surface as Blinn, Phong and Whitted would have it, at one point and seen from one side.
struct Finish {
    /// Blinn's compares the normal with the half vector, and takes the light's cosine too, as a
    /// physical lobe must. Phong's compares the view with the mirrored light.
    enum class Highlight : std::uint8_t { blinn, phong };

    /// Multiplies the radiance of ambient light.
    Spectrum ambient = 0.0F;
    /// These multiply a light's irradiance: times its cosine in front and behind, and times the
    /// highlight.
    Spectrum diffuse = 0.0F, translucent = 0.0F, highlight = 0.0F;
    /// The weights of further rays. A straight one goes through a hole or a thin sheet.
    Spectrum mirrored = 0.0F, refracted = 0.0F, straight = 0.0F;
    float exponent = 0;
    /// The index beyond the surface over that before it.
    float eta = 1;
    Highlight model = Highlight::blinn;

    /// The radiance for a unit of irradiance square to `wi`. `normal` is on the side of `wo`.
    Spectrum shade(Vec3f normal, Vec3f wo, Vec3f wi) const {
        const float cosine = dot(normal, wi);
        if (cosine <= 0) return translucent * -cosine;
        if (exponent == 0) return diffuse * cosine;
        const bool is_blinn = model == Highlight::blinn;
        const float alignment =
            is_blinn ? dot(normal, normalize(wo + wi)) : dot(reflect(wi, normal), wo);
        if (!(alignment > 0)) return diffuse * cosine;
        const float peak = std::pow(std::min(alignment, 1.0F), exponent);
        return diffuse * cosine + highlight * (is_blinn ? peak * cosine : peak);
    }
};

/// The nearest to a physical material.
Finish finish_of(const Scene& scene, const Reflective& material, const Shading& shading);

Finish with_holes(const Finish& whole, float opacity);

}  // namespace balmer::quick
