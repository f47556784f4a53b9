#pragma once

#include "balmer/study/measure.hpp"
#include "balmer/study/metrics.hpp"

#include "glare.hpp"

namespace balmer::study {

/// All that is known of one point.
struct PointReading {
    const MeterReading& reading;
    /// These two include the maintenance factor.
    const LightSpectrum& spectrum;
    Metrics metrics;
    /// If it is a viewpoint, and there was time.
    std::optional<GlareSources> glare;
};

/// How to fill in a column.
struct Figure {
    std::string name, label, unit;
    std::function<std::optional<double>(const PointReading&)> of;
};

/// What the scene as a whole has a say in.
struct FigureSetting {
    const model::Study& study;
    std::span<const LightGroup> groups;
    bool wants_groups = false;
    std::optional<double> open_sky_lux;
};

/// The sensor's columns, in order. Throws `InputError` if an action spectrum has the name of
/// another, or if a target names none.
std::vector<Figure> figures_for(const model::Sensor& sensor, const FigureSetting& setting);

/// Fills in the columns' statistics, and the verdicts.
void judge(SensorResults& results);

}  // namespace balmer::study
