#pragma once

#include "balmer/render/meter_bench.hpp"
#include "balmer/study/measure.hpp"

namespace balmer::study {

/// Gives any number of sets of readings, each with one for every meter, in the channels of the
/// wavelength sets that it is given.
using MeterReader = std::function<std::vector<std::vector<MeterReading>>(
    const PreparedScene&, std::span<const WavelengthSet>, std::span<const Meter>)>;

/// The columns of each set of readings that `reader` takes at the scene's sensors, glare aside.
std::vector<std::vector<SensorResults>> measure_with(const model::Scene& scene,
                                                     const Options& options,
                                                     const MeterReader& reader);

}  // namespace balmer::study
