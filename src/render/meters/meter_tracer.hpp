#pragma once

#include "tally.hpp"

namespace balmer {

/// Traces each meter's pending samples of one replicate into its tally. The round's own run of
/// samples is not used.
RenderCounts trace_meters(const MeterScene& stage, const Round& round, std::uint32_t replicate,
                          std::span<const PlacedMeter> meters, std::span<Tally> tallies);

}  // namespace balmer
