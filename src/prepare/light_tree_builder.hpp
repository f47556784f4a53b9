#pragma once

#include <span>

#include "scene_arrays.hpp"

namespace balmer {

/// `fluxes` has one for each local light, on any scale.
void build_light_tree(SceneArrays& arrays, std::span<const double> fluxes);

}  // namespace balmer
