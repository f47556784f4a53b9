#pragma once

#include "balmer/render/render.hpp"

#include "buffer.hpp"
#include "job.hpp"
#include "round.hpp"

namespace balmer::gpu {

/// Up to two million paths, which go through one kernel at a time. Those that end are replaced.
class Wavefront {
public:
    enum class Kind : std::uint8_t { camera, light };

    struct Yield {
        /// Without the paths.
        RenderCounts counts;
        /// Those that were stored or would have been: on surfaces, and in media.
        std::array<std::uint32_t, 2> photon_counts{};
    };

    /// Its size changes the speed, and never the sums.
    Yield trace(Job job, Kind kind, std::uint64_t path_count, const Alarm& alarm);

private:
    Queues queues_for(std::uint64_t path_count);

    Buffer<std::byte> paths_, arrivals_;
    Buffer<DiffuseShares> diffuse_shares_;
    Buffer<Segment> segments_;
    Buffer<Hit> hits_;
    Buffer<ShadowRay> shadows_;
    Buffer<std::uint32_t> numbers_;
    Buffer<QueueLengths> lengths_;
    PinnedArray<QueueLengths> lengths_read_;
    std::size_t most_paths_ = 0;
};

}  // namespace balmer::gpu
