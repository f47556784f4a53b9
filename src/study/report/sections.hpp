#pragma once

#include "balmer/model/scene.hpp"
#include "balmer/study/results.hpp"

#include "html.hpp"

namespace balmer::study::report {

/// Each target, and whether it is met. Empty if there are none.
Html targets_table(std::span<const SensorResults> sensors, const Method& method);

Html sensor_section(const SensorResults& results, const Results& study, const model::Scene& scene);
Html luminaires_section(const model::Scene& scene);

/// Daylight and other sources, surfaces and files.
Html inputs_section(const Results& results, const model::Scene& scene);

/// With its unit.
std::string strength_of(const model::Emission& emission);
/// Such as "4000 K, Ra 84". Empty if the light is not white.
std::string colour_of(const model::Spectrum& emission);

}  // namespace balmer::study::report
