#pragma once

#include <vector>

#include "balmer/render/render.hpp"

#include "banded.hpp"
#include "round.hpp"

namespace balmer {

/// How many light paths one task traces.
inline constexpr std::uint64_t light_run_length = 2048;

struct PlacedPhoton {
    Photon photon;
    Vec3f position;
};

/// What a run of light paths leaves behind, in an order that depends only on the run.
struct LightYield {
    Banded<Splat> splats;
    /// The same again, if passes want them.
    Banded<SortedSplat> sorted_splats;
    std::vector<LedSplat> leads;
    std::vector<PlacedPhoton> on_surfaces, in_media;
    RenderCounts counts;
};

/// Light paths of each kind are numbered on from round to round.
struct LightRun {
    bool is_aimed = false;
    std::uint64_t first = 0, end = 0;
};

/// Splats count the pixels of `region`.
LightYield trace_light_paths(const Round& round, const PixelRegion& region, const LightRun& run);

}  // namespace balmer
