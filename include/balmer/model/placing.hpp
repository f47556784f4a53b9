#pragma once

#include "balmer/model/scene.hpp"

namespace balmer::model {

/// A space at `origin` whose z is the unit vector `axis`, turned about that in any way.
Transformd aimed(Vec3d axis, Vec3d origin = {});

/// Where a scene's own materials and media start. Those before them belong to another.
struct FirstOwn {
    std::size_t material = 0, medium = 0;
};

/// Moves, turns and evenly scales a scene. Its media keep their optical depth, bumps their slopes,
/// luminaires their luminance, and lights the amount that they state.
void move_scene(Scene& scene, const Transformd& transform, FirstOwn first = {});

}  // namespace balmer::model
