#include "clusters.hpp"

#include <stdexcept>

namespace balmer::quick {
namespace {

void add_clusters(const Scene& scene, Id<Object> object, std::vector<Cluster>& clusters) {
    match(
        scene.objects[object].shape,
        [&](const Mesh& mesh) {
            for (std::uint32_t i = 0; i < mesh.triangle_count; ++i) {
                if (i % Cluster::most_triangles == 0) clusters.push_back({object, i});
                clusters.back().bounds.add(bounds_of(triangle_of(scene.geometry.meshes, mesh, i)));
                ++clusters.back().triangle_count;
            }
        },
        [&](Id<Revolved> id) {
            clusters.push_back(
                {.object = object, .bounds = bounds_of(scene.geometry.revolved[id])});
        });
}

}  // namespace

Clusters::Clusters(const Scene& scene, const std::vector<bool>& is_drawn) {
    constexpr std::uint32_t longest_run = 32;
    for (const Group& group : scene.groups) {
        const auto first = static_cast<std::uint32_t>(all.size());
        for (std::uint32_t i = group.first_object; i < group.first_object + group.object_count;
             ++i) {
            if (is_drawn[i]) add_clusters(scene, {i}, all);
        }
        if (all.size() >= ~std::uint32_t{0} / Cluster::most_triangles)
            throw std::length_error("the scene has too many objects to rasterise; use instances");
        std::vector<Run>& runs = of_groups.emplace_back();
        for (std::uint32_t i = first; i < all.size(); ++i) {
            if ((i - first) % longest_run == 0) runs.push_back({i});
            runs.back().end = i + 1;
            runs.back().bounds.add(all[i].bounds);
        }
    }
}

}  // namespace balmer::quick
