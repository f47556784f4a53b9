#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

/// Reads every `[materials.NAME]`. The table must outlive `context`.
void read_materials(const Value& table, Context& context);

/// A material's name, or a material written in place.
model::MaterialId read_material(const Value& value, Context& context);

/// A grey diffuse one, for shapes that have none.
model::MaterialId default_material(Context& context);

/// Throws an `InputError` at `culprit` if the shape cannot have the material.
void check_can_wear(const model::Shape& shape, const model::Material& material,
                    const Value& culprit);

/// The material itself or, if it emits a flux, a copy that emits `share` of it.
model::MaterialId with_flux_share(model::MaterialId material, double share, Context& context);

}  // namespace balmer::import::scene_file
