#pragma once

#include <vector>

#include "meter_scene.hpp"

namespace balmer {

/// Finds the chosen meters near a ray, luminance meters apart.
class MeterTree {
public:
    MeterTree() = default;
    MeterTree(std::span<const PlacedMeter> meters, std::span<const std::uint32_t> chosen,
              float reach);

    /// Calls `use(index)` for at least those that are within reach.
    template <class Use>
    void for_each_near(const Segment& ray, Use use) const {
        const Vec3f slowness{1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z};
        for (std::uint32_t i = 0; i < nodes_.size();) {
            const Node& node = nodes_[i];
            const Vec3f to_lower = (node.bounds.lower - ray.origin) * slowness;
            const Vec3f to_upper = (node.bounds.upper - ray.origin) * slowness;
            const bool misses = std::max(max_component(min(to_lower, to_upper)), 0.0F) >
                                std::min(-max_component(-max(to_lower, to_upper)), ray.length);
            if (!misses && node.next == i + 1) use(node.meter);
            i = misses ? node.next : i + 1;
        }
    }

private:
    /// They are in depth-first order.
    struct Node {
        Bounds bounds;
        /// The first that is not below it.
        std::uint32_t next = 0;
        /// If it is a leaf.
        std::uint32_t meter = 0;
    };

    void add_nodes(std::span<const PlacedMeter> meters, std::span<std::uint32_t> members,
                   float reach);

    std::vector<Node> nodes_;
};

}  // namespace balmer
