#pragma once

#include <vector>

#include "balmer/import/polygons.hpp"

namespace balmer::import::radiance {

/// Covers polygons with triangles that keep their front. A point is inside if a line from it
/// crosses the outline an odd number of times, so a hole at the end of a seam may run either way.
class Outline {
public:
    /// The triangles index `corners`, which may be replaced with other points of the outline.
    const std::vector<mesh::Triangle>& cover(std::vector<Vec3d>& corners);

private:
    std::vector<Vec3f> offsets_;
    std::vector<mesh::Triangle> triangles_;
};

}  // namespace balmer::import::radiance
