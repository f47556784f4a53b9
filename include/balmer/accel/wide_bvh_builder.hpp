#pragma once

#include <vector>

#include "balmer/accel/wide_bvh.hpp"

namespace balmer {

/// The storage behind a `WideBvh`.
struct WideBvhArrays {
    std::vector<WideNode> nodes;
    std::vector<BvhPrimitive> primitives;
    std::vector<std::uint32_t> roots;

    WideBvh view() const { return {nodes, primitives, roots}; }
};

/// The tree does not depend on the number of threads.
WideBvhArrays build_wide_bvh(const Scene& scene);

}  // namespace balmer
