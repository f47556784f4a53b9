#pragma once

#include <functional>

#include "balmer/fit/problem.hpp"
#include "balmer/image/picture.hpp"
#include "balmer/study/results.hpp"

/// Everything here uses the threads of the calling TBB arena, and no result depends on how many
/// there are. docs/fitting.md describes the methods.
namespace balmer::fit {

/// How a fit is followed and cut short.
struct Control {
    std::uint64_t seed = 0;
    /// Told a line about each step.
    std::function<void(const std::string&)> on_step;
    /// Asked between traces. The fit then ends with the best values so far.
    std::function<bool()> should_stop;
    /// Told what share of a picture's derivatives has been traced.
    std::function<void(double)> on_progress;
};

enum class Ending : std::uint8_t { settled, out_of_steps, stopped };

struct Fit {
    Values values;
    Ending ending = Ending::settled;
    /// The parameters that changed nothing that is compared.
    std::vector<std::size_t> idle;
};

struct PictureOptions {
    /// Pictures are compared in square cells of pixels: at last, this many along the longer side.
    int detail = 128;
    std::uint32_t paths_per_cell = 64;
};

struct PictureFit : Fit {
    /// The RMS relative difference from the target, and what the fit's own noise alone would leave.
    /// Neither is known if it was stopped.
    std::optional<double> difference, noise;
};

/// Throws `InputError` for a target that cannot be read or compared.
PictureFit fit_picture(const Problem& problem, const std::filesystem::path& target,
                       const PictureOptions& options, const Control& control);

/// What is to be least, among the values that meet the targets.
enum class Objective : std::uint8_t { change, power };

struct SensorOptions {
    Objective objective = Objective::change;
    /// As a study's, for the last measurement. Those before it are finer.
    double noise = 0.005;
};

struct Power {
    double watts = 0;
    bool is_electrical = false;
};

struct SensorFit : Fit {
    /// Unless it was stopped, just what `study::measure` gives with the same seed and noise.
    study::Results results;
    /// Of the lights whose strengths vary, if it was to be least.
    std::optional<Power> power;

    bool meets_targets() const;
};

/// Meets the targets of the scene's sensors, or comes as near as it can. Throws `InputError`.
SensorFit fit_sensors(const Problem& problem, const SensorOptions& options, const Control& control);

/// The scene's picture, with a layer for its derivative by each parameter, which is named by
/// `derivative_layer`. It cannot be stopped.
image::Picture derivative_picture(const Problem& problem, const Values& values,
                                  std::uint32_t samples_per_pixel, const Control& control);
std::string derivative_layer(const Parameter& parameter);

/// Those layers side by side for display, each to its own scale: red where the luminance rises, and
/// blue where it falls.
image::Picture derivative_sheet(const image::Picture& derivatives);

/// For each parameter, the derivative of one column at each point of a sensor.
std::vector<std::vector<double>> sensor_derivatives(const Problem& problem, const Values& values,
                                                    std::size_t sensor, const std::string& quantity,
                                                    double noise, std::uint64_t seed);

}  // namespace balmer::fit
