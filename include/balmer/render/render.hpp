#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "balmer/film/pass_film.hpp"
#include "balmer/prepare/prepared_scene.hpp"
#include "balmer/render/checkpoints.hpp"
#include "balmer/render/part.hpp"
#include "balmer/support/clock.hpp"

namespace balmer {

struct RenderOptions {
    /// Of all the parts together.
    std::uint32_t samples_per_pixel = 1;
    /// Stops at fewer samples if more would end after this. There is always at least one.
    std::optional<Clock::time_point> deadline;
    /// Stops at this relative error; see noise.hpp.
    std::optional<double> noise;
    std::uint64_t seed = 0;
    /// Without them only camera paths are traced, which miss the caustics of lights of no size.
    bool traces_light_paths = true;
    /// The picture does not depend on them, except that variance splits its samples in two.
    Passes passes;
    /// Told the share of the work that is done, by one thread at a time.
    std::function<void(double)> on_progress;
    Part part;
    Checkpoints checkpoints;
};

/// What the part gets if nothing stops it sooner. Measuring noise takes samples in pairs.
std::uint32_t samples_of_part(const RenderOptions& options);

struct RenderCounts {
    std::uint64_t paths = 0;
    /// Shadow rays included.
    std::uint64_t rays = 0;
    /// Contributions that were not finite, and so were left out.
    std::uint64_t discarded = 0;

    RenderCounts& operator+=(const RenderCounts& other) {
        paths += other.paths;
        rays += other.rays;
        discarded += other.discarded;
        return *this;
    }
};

struct RenderResult {
    /// Of tracing, without building the acceleration structure.
    double seconds = 0;
    /// With its alpha, its layers and its spectra.
    image::Picture picture;
    RenderCounts counts;
    /// The relative error reached, if one was asked for.
    std::optional<double> noise;
    /// By `Checkpoints::call`.
    bool was_stopped = false;
    /// For when the picture cannot be stored. The prepared scene must still be there.
    std::function<void()> save_checkpoint;
};

/// Uses the threads of the calling TBB arena. The pixels depend on the seed and on the number of
/// samples reached, and on nothing else.
RenderResult render(const PreparedScene& prepared, const RenderOptions& options);

}  // namespace balmer
