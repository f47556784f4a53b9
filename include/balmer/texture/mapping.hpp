#pragma once

#include <cstdint>

#include "balmer/math/vector.hpp"

namespace balmer {

/// From a surface's coordinates to a texture's.
struct UvMapping {
    Vec2f scale{1, 1};
    Vec2f offset;
    /// What v adds to the new u, and u to the new v. A rotation needs it.
    Vec2f shear;

    Vec2f operator()(Vec2f uv) const { return uv * scale + Vec2f{uv.y, uv.x} * shear + offset; }
};

/// What lies beyond a picture's edges.
enum class Wrap : std::uint8_t { repeat, clamp, black, mirror };

/// The surface in space that coordinates are laid on to read noise. A tube closes along u, and a
/// sphere at its poles too.
enum class NoiseLayout : std::uint8_t { flat, tube, sphere };

struct NoisePattern {
    /// How many of the largest features fit along u and v. On a sphere, both count a whole turn.
    Vec2f tiles{4, 4};
    /// How far, in features, other noise pushes it about.
    float warp = 0;
    std::uint32_t seed = 0;
    std::uint8_t octaves = 4;
    NoiseLayout layout = NoiseLayout::tube;
};

/// Rises evenly from 0 at one point of a surface's coordinates to 1 at another.
struct Ramp {
    Vec2f from{0, 0}, to{0, 1};

    float at(Vec2f uv) const {
        const Vec2f span = to - from;
        const Vec2f along = (uv - from) * span;
        return std::clamp((along.x + along.y) / (square(span.x) + square(span.y)), 0.0F, 1.0F);
    }
};

/// What a relief's texture holds.
enum class ReliefKind : std::uint8_t {
    /// Heights along the normal, in the scene's units.
    height,
    /// Heights in the surface's own coordinates, so that they scale with it.
    relative_height,
    /// Normals whose x runs along u and y along v, with 0 to 1 standing for -1 to 1.
    normals,
    /// The same, but y completes a right-handed frame even where the coordinates are mirrored.
    right_handed_normals,
};

}  // namespace balmer
