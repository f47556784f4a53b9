#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "balmer/model/shape.hpp"

namespace balmer::import::pbrt {

/// The vertices of a bilinear patch at (0, 0), (1, 0), (0, 1) and (1, 1).
using Patch = std::array<std::uint32_t, 4>;

/// How many triangles `tessellate` gives.
double count_triangles(const model::Mesh& vertices, std::span<const Patch> patches);

/// Two triangles for a flat patch. A warped one becomes a grid that strays from it by about a
/// thousandth of its diagonal, with its exact normals unless the vertices have their own.
model::Mesh tessellate(const model::Mesh& vertices, std::span<const Patch> patches);

}  // namespace balmer::import::pbrt
