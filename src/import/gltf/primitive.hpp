#pragma once

#include "materials.hpp"

namespace balmer::import::gltf {

/// How a node bends its mesh.
struct Deformation {
    /// Of each morph target.
    std::vector<double> weights;
    /// For each joint of a skin, from the mesh into the world.
    std::vector<Transformd> joints;
};

/// One of points or lines has no triangles.
model::Mesh read_primitive(Document& document, const Json& primitive,
                           const LoadedMaterial& material, const Deformation& deformation);

}  // namespace balmer::import::gltf
