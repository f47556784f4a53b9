#pragma once

#include <span>
#include <vector>

#include "balmer/geometry/shape.hpp"
#include "balmer/light/aim.hpp"

namespace balmer {

struct Ball {
    Vec3f centre;
    float radius = 0;
};

/// Appends balls that together hold the shape. A mesh of several pieces gets several.
void add_cover(const Shape& shape, const Geometry& geometry, std::vector<Ball>& balls);

Ball enclosing(std::span<const Ball> balls);

/// One that holds the ball throughout a motion.
Ball swept(const Ball& ball, std::span<const Transformf> keys);

/// Targets for light paths that hold all of `casters`, and the part of any plane that is worth
/// lighting. They favour what lies near the camera, which is at the origin.
std::vector<Target> choose_targets(std::vector<Ball> casters,
                                   std::span<const Revolved* const> caster_planes,
                                   const Bounds& finite_bounds);

}  // namespace balmer
