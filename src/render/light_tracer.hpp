#pragma once

#include <vector>

#include "balmer/render/render.hpp"

#include "round.hpp"

namespace balmer {

struct PlacedPhoton {
    Photon photon;
    Vec3f position;
};

/// What a run of light paths leaves behind, in an order that depends only on the run.
struct LightYield {
    std::vector<Splat> splats;
    std::vector<PlacedPhoton> on_surfaces, in_media;
    RenderCounts counts;
};

/// Light paths are numbered on from round to round. Splats count the pixels of `region`.
LightYield trace_light_paths(const Round& round, const PixelRegion& region, std::uint64_t first,
                             std::uint32_t count);

}  // namespace balmer
