#pragma once

#include "balmer/model/scene.hpp"

#include "scene_arrays.hpp"

namespace balmer {

struct PlacedShape {
    Shape shape;
    Bounds bounds;
};

/// Stores an object's shape, moved by `space_from_object`. A mesh with no triangles gives nothing.
std::optional<PlacedShape> add_shape(SceneArrays& arrays, const model::Object& object,
                                     const Transformd& space_from_object, bool needs_coordinates);

/// Throws `InputError` for what lies too far away to be traced in floats.
void check_reach(const Bounds& bounds, const SourceLocation& where);

}  // namespace balmer
