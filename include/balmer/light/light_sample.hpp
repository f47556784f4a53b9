#pragma once

#include <optional>

#include "balmer/geometry/shape.hpp"
#include "balmer/texture/texture.hpp"

namespace balmer {

/// What a light needs to know of the scene and of the path that asks.
struct LightQuery {
    const Geometry& geometry;
    const Palette& palette;
    const Wavelengths& wavelengths;
    /// The point to be lit.
    Vec3f from;
    float time = 0;
};

struct LightSample {
    /// Towards the light.
    Vec3f direction;
    /// Where a shadow ray should stop, unless the light is infinitely far.
    Maybe<Vec3f> end;
    /// The radiance over the density.
    Spectrum weight;
    /// Per solid angle. Infinite for a light of no size, which no ray can hit.
    float pdf = 0;
    std::uint16_t light_group = 0;
    /// At the light, if it is a surface.
    float cosine = 1;
    /// Its place among the local lights or the far ones, and the chance of choosing it.
    std::uint32_t light = 0;
    float chance = 1;
};

}  // namespace balmer
