#pragma once

#include "balmer/render/render.hpp"

#include "round.hpp"

namespace balmer {

/// The indices of one pixel's paths.
struct SampleRange {
    std::uint32_t first = 0, count = 0;
};

/// Traces camera paths into `tile`, with a range for each of its pixels, in an order that depends
/// on nothing else.
RenderCounts trace_tile(const Round& round, std::span<const SampleRange> ranges, Film& tile);

}  // namespace balmer
