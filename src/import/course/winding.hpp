#pragma once

#include "balmer/model/shape.hpp"

namespace balmer::import::course {

/// The format winds triangles either way, but refraction must know which side is outside. This
/// makes each connected piece face away from what it encloses or, if it is flat, towards the mesh's
/// anchor.
void wind_outwards(model::Mesh& mesh);

}  // namespace balmer::import::course
