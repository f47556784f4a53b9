#pragma once

#include <vector>

#include "balmer/scene/scene.hpp"

namespace balmer::quick {

/// A round shape, or a run of a mesh's triangles, that is kept or culled as one.
struct Cluster {
    static constexpr std::uint32_t most_triangles = 64;

    Id<Object> object;
    std::uint32_t first_triangle = 0, triangle_count = 0;
    /// In the space of its group.
    Bounds bounds;
};

/// All that the camera can see of a scene's objects.
struct Clusters {
    struct Run {
        std::uint32_t first = 0, end = 0;
        Bounds bounds;
    };

    /// `is_drawn` has an entry for each object.
    Clusters(const Scene& scene, const std::vector<bool>& is_drawn);

    std::vector<Cluster> all;
    /// For each group, its clusters in runs that are each one task's work.
    std::vector<std::vector<Run>> of_groups;
};

}  // namespace balmer::quick
