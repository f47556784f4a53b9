#pragma once

#include <vector>

#include "balmer/render/render.hpp"

#include "banded.hpp"
#include "round.hpp"
#include "sample_keys.hpp"

namespace balmer {

/// What a run of light paths leaves behind, in an order that depends only on the run.
struct LightYield {
    Banded<Splat> splats;
    /// The same again, if passes want them.
    Banded<SortedSplat> sorted_splats;
    std::vector<LedSplat> leads;
    std::vector<PlacedPhoton> on_surfaces, in_media;
    RenderCounts counts;
};

/// Splats count the pixels of `region`.
LightYield trace_light_paths(const Round& round, const PixelRegion& region, const LightRun& run);

}  // namespace balmer
