#pragma once

#include "balmer/model/scene.hpp"

namespace balmer::model {

/// Moves, turns and evenly scales everything but the media before `first_medium`. The others keep
/// their optical depth, luminaires their luminance, and lights the amount that they state.
void move_scene(Scene& scene, const Transformd& transform, std::size_t first_medium = 0);

}  // namespace balmer::model
