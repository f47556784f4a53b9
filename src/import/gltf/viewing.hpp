#pragma once

#include "hierarchy.hpp"

namespace balmer::import::gltf {

/// Gives the scene the camera of that name, or else the first among `nodes`, and its frame's shape.
void add_camera(Document& document, const Hierarchy& hierarchy, std::span<const std::size_t> nodes,
                const std::string& name);

/// Adds the node's punctual light, if it has one that is not black.
void add_light(Document& document, const Hierarchy& hierarchy, std::size_t node);

}  // namespace balmer::import::gltf
