#pragma once

#include "balmer/model/phong.hpp"
#include "balmer/model/scene.hpp"

// Physical stand-ins for Phong terms. At an exposure of 1, direct light on a matte surface gives
// the same pixel value in both.

namespace balmer::import::course {

/// Adds the material, after any parts that it mixes.
model::MaterialId add_physical(const model::PhongMaterial& material, const SourceLocation& where,
                               model::Scene& scene);

/// A black light adds nothing.
void add_physical(const model::PhongLight& light, const SourceLocation& where, model::Scene& scene);

/// The background shines. Ambient light stands for bounces, so it counts only if nothing else does.
void add_sky(const model::PhongScene& phong, const SourceLocation& where, model::Scene& scene);

}  // namespace balmer::import::course
