#pragma once

#include "balmer/render/meter_bench.hpp"

#include "reflectance_change.hpp"

namespace balmer::fit {

/// For each change, the derivative of each meter's reading. Each meter gets this many paths for
/// each replicate.
std::vector<std::vector<MeterReading>> replay_meters(const PreparedScene& prepared,
                                                     std::span<const WavelengthSet> channels,
                                                     std::span<const Meter> meters,
                                                     std::span<const ReflectanceChange> changes,
                                                     std::uint32_t samples, std::uint32_t seed);

}  // namespace balmer::fit
