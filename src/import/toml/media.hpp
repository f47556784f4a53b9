#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

/// `keys`, then those that say what fills a solid.
Words with_interior_keys(Words keys);

/// Sets the material's interior and priority from whichever of those keys, and `density`, are
/// there.
void read_interior(const Fields& fields, model::Material& material, Context& context);

/// The value of `density`.
model::DensityGrid read_density(const Value& table);

}  // namespace balmer::import::scene_file
