#pragma once

#include "balmer/geometry/surface_point.hpp"
#include "balmer/material/reflective.hpp"
#include "balmer/spectrum/emission.hpp"
#include "balmer/texture/beam_pattern.hpp"

namespace balmer {

/// A material that glows, equally in all directions unless it is part of a luminaire.
struct Emissive {
    Emission radiance;
    /// Multiplies the radiance, if given.
    TextureId pattern;
    /// How it scatters the light that falls on it. Without one it is black.
    Id<Reflective> surface;
    bool two_sided = false;
    /// A luminaire's, whose `radiance` is then its flux.
    const BeamPattern* beam = nullptr;

    bool shines_towards(const SurfacePoint& point, Vec3f direction) const {
        return two_sided || dot(point.normal, direction) > 0;
    }

    /// What multiplies `radiance` for light that leaves by `direction`.
    Spectrum filter_at(const Palette& palette, const Wavelengths& wavelengths,
                       const SurfacePoint& point, Vec3f direction) const {
        if (beam != nullptr) return beam->radiance_towards(direction);
        return pattern ? max(TextureReader::at(palette, wavelengths, point)(pattern), 0.0F) : 1.0F;
    }

    Spectrum radiance_at(const Palette& palette, const Wavelengths& wavelengths,
                         const SurfacePoint& point, Vec3f direction) const {
        return radiance.at(palette.rows, wavelengths) *
               filter_at(palette, wavelengths, point, direction);
    }
};

}  // namespace balmer
