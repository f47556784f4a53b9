#pragma once

#include <chrono>
#include <functional>

#include "balmer/model/scene.hpp"
#include "balmer/render/checkpoints.hpp"
#include "balmer/render/part.hpp"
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
    /// Points are dealt to the parts in turn.
    Part part;
    Checkpoints checkpoints;
};

/// All that `survey` leaves. The scene must outlive it.
struct Outcome {
    /// None for one of several parts, or if it was stopped before it had any.
    std::optional<Results> results;
    bool was_stopped = false;
    /// How far checkpoints say that it has come.
    std::uint64_t paths = 0;
    /// Saves what `join_parts` loads.
    Transfer readings;
    /// It needs `readings` to be there still.
    std::function<void()> save_checkpoint;
};

/// Reads the scene's sensors, of which there must be some, on the threads of the calling TBB arena.
/// The figures do not depend on how many there are. Throws `InputError`.
Outcome survey(const model::Scene& scene, const Options& options);

/// The same for a whole study that nothing stops.
Results measure(const model::Scene& scene, const Options& options);

/// `load` is given the number of each part, from 0.
Results join_parts(const model::Scene& scene, const Options& options, std::uint32_t part_count,
                   const std::function<void(std::uint32_t, const Transfer&)>& load);

}  // namespace balmer::study
