#pragma once

#include "balmer/accel/accelerator.hpp"
#include "balmer/render/render.hpp"

namespace balmer {

/// A run of sample indices, for every pixel of a tile.
struct TileJob {
    std::uint32_t seed = 0;
    std::uint32_t first_sample = 0, sample_count = 0;
};

/// Traces a job's paths into `tile`, in an order that depends on nothing but the job.
RenderCounts trace_tile(const Scene& scene, const Accelerator& accelerator, const TileJob& job,
                        Film& tile);

}  // namespace balmer
