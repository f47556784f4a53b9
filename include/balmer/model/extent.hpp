#pragma once

#include <functional>
#include <span>

#include "balmer/math/bounds.hpp"
#include "balmer/model/scene.hpp"

namespace balmer::model {

using Extent = BoundsOf<double>;
using PointAction = std::function<void(Vec3d)>;

/// Visits points whose convex hull holds the shape. An endless plane has none.
void trace_outline(const Shape& shape, const Transformd& transform, const PointAction& action);

/// The same for all objects at a time. If only the reach towards some `sides` matters, a ball
/// gives its furthest points that way, in place of the corners of its cube.
void trace_outline(const Scene& scene, const PointAction& action, double time = 0,
                   std::span<const Vec3d> sides = {});

Extent extent_of(const Scene& scene);

}  // namespace balmer::model
