#pragma once

#include "balmer/model/scene.hpp"

#include "scene_arrays.hpp"
#include "swelling.hpp"

namespace balmer {

struct PlacedShape {
    Shape shape;
    Bounds bounds;
    bool is_infinite = false;
};

struct ShapeOptions {
    bool needs_coordinates = false;
    /// Of no steps for what is not a solid.
    Swelling swelling;
    /// Whether a mesh keeps any that it has, even if they are not needed.
    bool keeps_coordinates = false;
    bool needs_extras = false;
};

/// Stores an object's shape, moved by `space_from_object`. A mesh with no triangles gives nothing.
std::optional<PlacedShape> add_shape(SceneArrays& arrays, const model::Object& object,
                                     const Transformd& space_from_object, ShapeOptions options);

/// Throws `InputError` for what lies too far away to be traced in floats.
void check_reach(const Bounds& bounds, const SourceLocation& where);

}  // namespace balmer
