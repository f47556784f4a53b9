#include "finish.hpp"

namespace balmer::quick {
namespace {

/// A mirror image fades out as GGX's alpha rises to this.
constexpr float roughest_mirror = 0.1F;
/// So that polished things still show lights of no size.
constexpr float narrowest_highlight = 0.02F;

float highlight_scale(float exponent) { return (exponent + 8) / (8 * pi); }

Finish matte(const Spectrum& reflectance) {
    return {.ambient = reflectance, .diffuse = reflectance * inv_pi};
}

/// Adds `share` of another. Of two unlike highlights or two indices, the stronger is kept.
void add(Finish& finish, const Finish& other, const Spectrum& share) {
    if (other.exponent == finish.exponent) {
        finish.highlight += other.highlight * share;
    } else if (sum(other.highlight * share) > sum(finish.highlight)) {
        finish.highlight = other.highlight * share;
        finish.exponent = other.exponent;
    }
    if (sum(other.refracted * share) > sum(finish.refracted)) finish.eta = other.eta;
    finish.ambient += other.ambient * share;
    finish.diffuse += other.diffuse * share;
    finish.translucent += other.translucent * share;
    finish.mirrored += other.mirrored * share;
    finish.refracted += other.refracted * share;
    finish.straight += other.straight * share;
}

/// What is too rough to mirror the scene mirrors the ambient light.
Finish glossy(const Spectrum& reflectance, float alpha) {
    const float sharpness = std::max(1 - alpha / roughest_mirror, 0.0F);
    // The exponent of the same width (Walter et al. 2007, "Microfacet Models for Refraction").
    const float exponent = std::max(2 / square(std::max(alpha, narrowest_highlight)) - 2, 1.0F);
    return {.ambient = reflectance * (1 - sharpness),
            .highlight = reflectance * highlight_scale(exponent),
            .mirrored = reflectance * sharpness,
            .exponent = exponent};
}

Finish coated(const Finish& base, float reflectance, float alpha) {
    Finish finish = glossy(reflectance, alpha);
    add(finish, base, 1 - reflectance);
    return finish;
}

class Finisher {
public:
    Finisher(const Scene& scene, const Shading& shading)
        : scene_(scene), shading_(shading), textures_(shading.textures), cosine_(shading.wo.z) {}

    Finish operator()(const Diffuse& material) const {
        return matte(textures_.reflectance(material.reflectance));
    }

    Finish operator()(const Mirror& material) const {
        return {.mirrored = textures_.reflectance(material.reflectance)};
    }

    Finish operator()(const Conductor& material) const {
        const Spectrum tint = material.tint ? textures_.reflectance(material.tint) : 1.0F;
        return glossy(reflectance_of(material.metal) * tint, alpha_of(material.roughness));
    }

    Finish operator()(const Glass& material) const {
        return clear(material.ior.nominal, alpha_of(material.roughness), 1.0F);
    }

    Finish operator()(const CoatedDiffuse& material) const {
        return coated(matte(textures_.reflectance(material.reflectance)),
                      fresnel_dielectric(cosine_, material.held_ior()),
                      alpha_of(material.roughness));
    }

    Finish operator()(const CoatedConductor& material) const {
        return coated(glossy(reflectance_of(material.metal), alpha_of(material.roughness)),
                      fresnel_dielectric(cosine_, material.ior), alpha_of(material.coat_roughness));
    }

    Finish operator()(const Sheet& material) const {
        const SheetBsdf sheet(material, shading_);
        const Spectrum passed = sheet.undeflected();
        // A clear sheet reflects the rest. A tinted pane absorbs most of it, and shows its face.
        const Spectrum face = fresnel_dielectric(cosine_, textures_(material.body.ior));
        return {.mirrored = material.transmittance ? face * (1.0F + square(passed)) : 1.0F - passed,
                .straight = passed};
    }

    Finish operator()(const GlossyDiffuse& material) const {
        const Spectrum back = optional(material.reflectance);
        const Spectrum through = optional(material.transmittance);
        const Spectrum gloss = optional(material.specular);
        const Spectrum scale = 1.0F / max(back + through + gloss, 1.0F);
        return {.ambient = (back + through + gloss) * scale,
                .diffuse = back * scale * inv_pi,
                .translucent = through * scale * inv_pi,
                .highlight = gloss * scale * highlight_scale(material.exponent),
                .exponent = material.specular ? std::max(material.exponent, 1e-6F) : 0};
    }

    Finish operator()(const Principled& material) const {
        const Spectrum colour = textures_.reflectance(material.base_colour);
        const float alpha = square(share(material.roughness));
        const float ior = std::max(textures_.number(material.ior), 1.0F);
        const float gloss = fresnel_dielectric(cosine_, ior) * share(material.specular);
        const float metal = share(material.metallic);
        const float glass = (1 - metal) * share(material.transmission);
        Finish finish;
        add(finish, coated(matte(colour), gloss, alpha), 1 - metal - glass);
        const float grazing = square(square(1 - cosine_)) * (1 - cosine_);
        if (metal > 0) add(finish, glossy(mix(colour, Spectrum(1.0F), grazing), alpha), metal);
        if (glass > 0) {
            add(finish,
                material.is_thin ? coated({.straight = colour}, gloss, alpha)
                                 : clear(ior, alpha, sqrt(colour)),
                glass);
        }
        if (!material.clear_coat) return finish;
        return coated(finish, fresnel_dielectric(cosine_, 1.5F) * share(material.clear_coat),
                      square(share(material.clear_coat_roughness)));
    }

    /// A dye's glow is left out. Its base is the other part of a mix.
    Finish operator()(const Fluorescent& /*material*/) const { return {}; }

    Finish operator()(const Mix& material) const {
        const float second = material.chance_of_second(textures_);
        Finish finish;
        if (second < 1) add(finish, part(material.first), (1 - second) * material.gain);
        if (second > 0) add(finish, part(material.second), second * material.gain);
        return finish;
    }

private:
    Finish part(std::uint32_t surface) const {
        return finish_of(scene_, scene_.surfaces[{surface}], shading_);
    }

    Spectrum optional(TextureId id) const { return id ? textures_.reflectance(id) : 0.0F; }
    float share(TextureId id) const { return optional(id)[0]; }

    float alpha_of(const Roughness& roughness) const {
        const Vec2f alpha = roughness.at(textures_).alpha;
        return std::sqrt(alpha.x * alpha.y);
    }

    Spectrum reflectance_of(const Metal& metal) const {
        const ComplexIndex index = metal.at(textures_);
        return fresnel_conductor(cosine_, index.eta, index.k);
    }

    Finish clear(float ior, float alpha, const Spectrum& tint) const {
        const float eta = shading_.from_front ? ior : 1 / ior;
        return coated({.refracted = tint, .eta = eta}, fresnel_dielectric(cosine_, eta), alpha);
    }

    const Scene& scene_;
    const Shading& shading_;
    const TextureReader& textures_;
    float cosine_;
};

}  // namespace

[[gnu::noinline]] Finish finish_of(const Scene& scene, const Reflective& material,
                                   const Shading& shading) {
    return match(material, Finisher(scene, shading));
}

Finish with_holes(const Finish& whole, float opacity) {
    Finish finish{.straight = 1 - opacity};
    add(finish, whole, opacity);
    return finish;
}

}  // namespace balmer::quick
