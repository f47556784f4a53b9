#pragma once

#include "balmer/geometry/surface_point.hpp"
#include "balmer/material/reflective.hpp"
#include "balmer/spectrum/emission.hpp"

namespace balmer {

/// A material that glows equally in all directions.
struct Emissive {
    Emission radiance;
    /// Multiplies the radiance, if given.
    TextureId pattern;
    /// How it scatters the light that falls on it. Without one it is black.
    Id<Reflective> surface;
    bool two_sided = false;

    bool shines_towards(const SurfacePoint& point, Vec3f direction) const {
        return two_sided || dot(point.normal, direction) > 0;
    }

    Spectrum pattern_at(const Palette& palette, const Wavelengths& wavelengths, Vec2f uv) const {
        return pattern ? max(TextureReader{palette, wavelengths, uv}(pattern), 0.0F) : 1.0F;
    }

    Spectrum radiance_at(const Palette& palette, const Wavelengths& wavelengths, Vec2f uv) const {
        return radiance.at(palette.rows, wavelengths) * pattern_at(palette, wavelengths, uv);
    }
};

}  // namespace balmer
