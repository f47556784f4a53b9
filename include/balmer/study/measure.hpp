#pragma once

#include <chrono>
#include <functional>

#include "balmer/model/scene.hpp"
#include "balmer/study/results.hpp"

namespace balmer::study {

struct Options {
    /// The standard error to reach at each point, relative to the larger of its value and 1% of its
    /// sensor's mean.
    double noise = 0.005;
    /// When the results should be ready, even if they are noisier for it.
    std::optional<std::chrono::steady_clock::time_point> deadline;
    std::uint64_t seed = 0;
    bool wants_spectra = false;
    bool wants_groups = false;
    /// Told the share of the work that is done.
    std::function<void(double)> on_progress;
};

/// Reads the scene's sensors, of which there must be some, on the threads of the calling TBB arena.
/// The figures do not depend on how many there are. Throws `InputError`.
Results measure(const model::Scene& scene, const Options& options);

}  // namespace balmer::study
