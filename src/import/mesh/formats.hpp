#pragma once

#include "balmer/import/mesh.hpp"

namespace balmer::import::mesh {

enum class Materials { ignored, read, read_by_object };

/// From sRGB, in which `white` is the highest value.
Vec3f vertex_colour(Vec3d encoded, double white);

// A mesh has colours only if materials are read.

model::Mesh read_ply(const std::filesystem::path& file, Materials materials, model::Scene& scene);

/// Every part has triangles.
std::vector<MeshPart> read_obj(const std::filesystem::path& file, Materials materials,
                               model::Scene& scene);

}  // namespace balmer::import::mesh
