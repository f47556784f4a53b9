#pragma once

#include "balmer/transport/camera_path.hpp"

#include "path_batch.hpp"
#include "round.hpp"

namespace balmer {

class TilePasses;

/// Where camera paths start and where their light goes: a tile's pixels, or some meters.
class PathSensor {
public:
    virtual ~PathSensor() = default;

    /// Tries to start its next `count` paths.
    virtual void start(PathBatch<CameraPath>& batch, std::size_t count) = 0;

    /// Takes light at the sensor's wavelengths. Returns false if that is not finite.
    virtual bool add(const Contribution& light) = 0;
};

/// Traces this many of the sensor's paths, in an order that depends on nothing else.
RenderCounts trace_paths(const Round& round, PathSensor& sensor, std::uint64_t path_count,
                         TilePasses* passes = nullptr);

}  // namespace balmer
