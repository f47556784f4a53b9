#pragma once

#include "balmer/model/shape.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import::pbrt {

/// Splits each triangle in four, `levels` times, by Loop's rules, then moves the vertices to the
/// limit surface and gives them its normals. As in pbrt, those face the side from which the
/// triangles run clockwise. Throws at `where` if the triangles do not form a surface with two
/// sides.
model::Mesh loop_surface(const model::Mesh& control, int levels, const SourceLocation& where);

}  // namespace balmer::import::pbrt
