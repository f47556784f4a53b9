#pragma once

#include "material_builder.hpp"

namespace balmer {

/// Lowers every medium, so that each keeps its number.
void add_media(const model::Scene& model, const Transformd& render_from_world, SceneArrays& arrays,
               MaterialBuilder& materials);

inline Id<Medium> lowered(model::MediumId id) { return {id.index}; }

}  // namespace balmer
