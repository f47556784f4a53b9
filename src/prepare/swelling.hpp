#pragma once

#include <span>

#include "balmer/geometry/shape.hpp"

namespace balmer {

// A ray meets only one of two surfaces that coincide. So solids are grown by a few rounding errors:
// those that touch then overlap, which their ranks settle, and one that stands on a floor sinks
// into it. No face moves by more than about a hundredth of its solid's thickness.

struct Swelling {
    /// By how many rounding errors. Solids that may share a face should differ in it.
    int steps = 0;
    /// How far from the camera instances put the shape's space, in that space's units.
    double remoteness = 0;
};

void swell(std::span<Vec3f> positions, std::span<const TriangleIndices> triangles,
           const Bounds& bounds, Swelling swelling);

/// The change to a round shape's unit space.
Transformd swelling_of(const Revolved& shape, Swelling swelling);

}  // namespace balmer
