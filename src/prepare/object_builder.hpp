#pragma once

#include "light_builder.hpp"
#include "material_builder.hpp"
#include "motion_keys.hpp"

namespace balmer {

/// Lowers all objects, groups and instances, ranks their solids and chooses the targets for light
/// paths. Returns the bounds in render space of all that is finite.
Bounds add_objects(const model::Scene& model, const Stage& stage, SceneArrays& arrays,
                   MaterialBuilder& materials, LightBuilder& lights);

}  // namespace balmer
