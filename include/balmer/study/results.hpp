#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "balmer/model/sensor.hpp"
#include "balmer/study/light_spectrum.hpp"

namespace balmer::study {

/// One quantity at each of a sensor's points, under its name in the CSV; docs/studies.md lists
/// them. Those in proportion to the light include the maintenance factor.
struct Column {
    std::string name;
    /// For people, such as "Melanopic EDI" and "lx".
    std::string label, unit;
    /// NaN where it has no meaning, such as the colour of darkness.
    std::vector<double> values;
    /// Over the values that are numbers, by `model::Statistic`. NaN if none is.
    std::array<double, model::statistic_names.size()> statistics{};

    double statistic(model::Statistic which) const {
        return statistics[static_cast<std::size_t>(which)];
    }
};

struct Verdict {
    model::SensorTarget target;
    /// NaN fails.
    double value = 0;
    bool passes = false;
};

struct SensorResults {
    model::Sensor sensor;
    /// The first is its main reading, "lux" or "luminance", and the second that one's standard
    /// error. A quantity that does not apply to the sensor is absent.
    std::vector<Column> columns;
    std::vector<Verdict> verdicts;
    /// Over its points, in W/(m² nm); per sr too for luminance meters.
    LightSpectrum mean_spectrum;
    /// For each point, if they were asked for. All spectra of a study have one range.
    std::vector<LightSpectrum> spectra;

    const Column* find(std::string_view name) const {
        const auto found = std::ranges::find(columns, name, &Column::name);
        return found != columns.end() ? &*found : nullptr;
    }
};

/// How the figures were reached.
struct Method {
    /// The relative standard error that was asked for, and the worst that any point was left with.
    double noise = 0, noise_reached = 0;
    std::uint64_t seed = 0;
    std::uint32_t replicates = 0;
    std::uint64_t paths = 0;
    double seconds = 0;
    /// The sky's illuminance on an open horizontal plane, if daylight factors are given.
    std::optional<double> open_sky_lux;
};

struct Results {
    /// The study's own, or else the name of the scene's file.
    std::string title;
    Vec3d up;
    /// The scene file, then those that it draws on.
    std::vector<std::filesystem::path> input_files;
    std::vector<SensorResults> sensors;
    Method method;
    std::vector<std::string> warnings;
};

}  // namespace balmer::study
