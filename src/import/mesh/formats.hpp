#pragma once

#include "balmer/import/mesh.hpp"

namespace balmer::import::mesh {

enum class Materials { ignored, read, read_by_object };

model::Mesh read_ply(const std::filesystem::path& file, model::Scene& scene);

/// Every part has triangles.
std::vector<MeshPart> read_obj(const std::filesystem::path& file, Materials materials,
                               model::Scene& scene);

}  // namespace balmer::import::mesh
