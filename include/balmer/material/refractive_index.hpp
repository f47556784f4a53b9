#pragma once

#include <optional>

#include "balmer/texture/texture.hpp"

namespace balmer {

struct RefractiveIndex {
    /// At 550 nm.
    float nominal = 1;
    bool disperses = false;
    /// At both ends of each bin, so that a rainbow has no steps.
    BinnedSpectrum start, end;

    Spectrum at(const TextureReader& textures) const {
        if (!disperses) return nominal;
        const Wavelengths& wavelengths = textures.wavelengths;
        return mix(start.at(textures.palette.rows, wavelengths),
                   end.at(textures.palette.rows, wavelengths), wavelengths.position);
    }
};

/// Snell's law, for `w` on the side of `normal`. There is no answer past the critical angle.
inline std::optional<Vec3f> refract(Vec3f w, Vec3f normal, float eta) {
    const Vec3f sideways = (normal * dot(w, normal) - w) / eta;
    const float cos_squared = 1 - length_squared(sideways);
    if (cos_squared <= 0) return std::nullopt;
    return sideways - normal * std::sqrt(cos_squared);
}

/// Where `w`, above a level surface, points from just below it. `eta` is at least 1.
inline Vec3f under_surface(Vec3f w, float eta) {
    return Vec3f{w.x, w.y, std::sqrt(square(eta) - 1 + square(w.z))} / eta;
}

}  // namespace balmer
