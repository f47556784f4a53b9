#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

const std::vector<Type<Body(const Fields&, Context&)>>& shape_types();

/// A mesh from a file, or from `vertices` and `faces`.
Body read_mesh_shape(const Fields& fields, Context& context);

/// Adds a mesh to a body, and to its extent.
void add_mesh(Body& body, model::Mesh mesh, model::MaterialId material = {});

}  // namespace balmer::import::scene_file
