#pragma once

#include "balmer/study/measure.hpp"

#include "bands.hpp"
#include "glare.hpp"

namespace balmer::study {

/// What was read at some of a study's points.
struct Readings {
    Measurement measurement;
    std::vector<std::optional<GlareSources>> glare;
    double seconds = 0;

    void transfer(Archive& archive) {
        archive(measurement.readings, measurement.noise, measurement.counts, glare, seconds);
    }
};

/// Those of all its points, in a space that has its origin there.
std::vector<Meter> meters_of(const model::Study& study, Vec3d origin);

/// Reads the points of the options' part. Checkpoints go on referring to `readings`.
void take_readings(const model::Study& study, const PreparedScene& prepared, const Bands& bands,
                   const Options& options, Clock::time_point start, Readings& readings);

}  // namespace balmer::study
