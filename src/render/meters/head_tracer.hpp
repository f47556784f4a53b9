#pragma once

#include "meter_tree.hpp"

namespace balmer {

// No shadow ray joins a meter to a light that it sees through glass or in a mirror. For that light
// alone, a meter has a head: a small disc that light paths go through.

/// The numbers that give a light path's direction, and choose its target and its light, are cut
/// into cells. A cell's index counts along the first of these axes first.
inline constexpr std::array<std::uint32_t, 4> aim_cells_along{64, 64, 8, 8};
inline constexpr std::uint32_t aim_cell_count = 64 * 64 * 8 * 8;

/// A path that passes within this many radii of a head shows that its cell is worth more paths.
inline constexpr float near_head = 4;

/// A stretch of `total` light paths that are spread evenly over some cells.
struct HeadRun {
    std::span<const std::uint32_t> cells;
    std::uint32_t seed = 0;
    std::uint64_t first = 0, end = 0, total = 0;
};

struct Heads {
    std::span<const PlacedMeter> meters;
    float radius = 0;
    MeterTree tree{meters, near_head* radius};
};

struct HeadYield {
    /// Each target is a meter, and the values sum to the estimate of its reading.
    std::vector<Contribution> light;
    /// Of the paths that went near a head, and through one.
    std::vector<std::uint32_t> near_cells, hit_cells;
    std::uint64_t rays = 0;
};

/// `rivalry` weighs them against the meters' own paths, as caustics.hpp describes.
HeadYield trace_to_heads(const Round& round, const Heads& heads, float rivalry, const HeadRun& run);

}  // namespace balmer
