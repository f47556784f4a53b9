#pragma once

#include "balmer/accel/accelerator.hpp"
#include "balmer/film/pass_film.hpp"
#include "balmer/render/part.hpp"
#include "balmer/transport/caustics.hpp"

#include "round_keeper.hpp"

namespace balmer {

/// Light that guided paths can find, as a rehearsal keeps it.
struct LedSplat {
    Lead lead;
    Splat splat;
    bool is_guided = false;
};

/// A run of sample indices for every pixel, and all that stays frozen while they are traced.
struct Round {
    const Scene& scene;
    const Accelerator& accelerator;
    std::uint32_t seed = 0;
    std::uint32_t first_sample = 0, sample_count = 0;
    /// See roulette.hpp.
    float patience = 1;
    LightPaths light_paths;
    /// The share of a pixel's width that camera paths spread over.
    float pixel_extent = 1;
    /// A round is traced again, with another seed, for each further film that gauges the noise.
    bool is_first_replicate = true;
    /// Whether tiles may get more or fewer paths than `sample_count`.
    bool moves_effort = true;
    /// Null unless any are wanted.
    PassFilm* passes = nullptr;
    /// Sample indices count the part's own, and all parts have `total_samples`.
    Part part;
    std::uint32_t total_samples = 1;
    Alarm alarm;
};

}  // namespace balmer
