#pragma once

#include "aim_map.hpp"
#include "meter_tree.hpp"

namespace balmer {

// No shadow ray joins a meter to a light that it sees through glass or in a mirror. For that light
// alone, a meter has a head: a small disc that light paths go through.

/// A scout that passes within this many radii of a head is a clue to where paths should go.
inline constexpr float near_head = 16;

/// A stretch of `total` light paths that follow a map.
struct HeadRun {
    const AimMap* map = nullptr;
    std::uint32_t seed = 0;
    /// Scouts bring back clues, and the others light.
    bool is_scout = false;
    /// Weighs them against the meters' own paths, as caustics.hpp describes.
    float rivalry = 0;
    std::uint64_t first = 0, end = 0, total = 0;
};

struct Heads {
    std::span<const PlacedMeter> meters;
    float radius = 0;
    MeterTree tree;
};

struct HeadYield {
    /// Each target is a meter, and the values sum to the estimate of its reading.
    std::vector<Contribution> light;
    std::vector<Clue> clues;
    std::uint64_t rays = 0;
};

HeadYield trace_to_heads(const Round& round, const Heads& heads, const HeadRun& run);

}  // namespace balmer
