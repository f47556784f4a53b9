#pragma once

#include "path_tracer.hpp"
#include "reflectance_change.hpp"

namespace balmer::fit {

/// A sensor that also takes the derivatives of its light.
class SlopeSensor : public PathSensor {
public:
    /// `slope` is the derivative of the light that was last added, by one change's parameter.
    virtual void add_slope(std::size_t change, const Contribution& slope) = 0;
};

/// Traces the sensor's camera paths, and replays each of their vertices with the changed colours.
/// The round has no light paths.
///
/// A contribution is a product of BSDF values over densities. With the path, its densities and its
/// MIS weights held still, its derivative is itself times the sum of each vertex's f'/f. That is
/// unbiased for any number of bounces, as long as no f is zero where f' is not.
void replay_paths(const Round& round, SlopeSensor& sensor,
                  std::span<const ReflectanceChange> changes, std::uint64_t path_count);

}  // namespace balmer::fit
