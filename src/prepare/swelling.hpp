#pragma once

#include <span>

#include "balmer/geometry/shape.hpp"

namespace balmer {

// A ray meets only one of two surfaces that coincide. So solids are grown by a few rounding errors:
// those that touch then overlap, which their ranks settle, and one that stands on a floor sinks
// into it. `steps` says by how many; solids that may share a face should differ in it. None grows
// by more than a thousandth of its thickness.

void swell(std::span<Vec3f> positions, std::span<const TriangleIndices> triangles,
           const Bounds& bounds, int steps);

/// The change to a round shape's unit space.
Transformd swelling_of(const Revolved& shape, int steps);

}  // namespace balmer
