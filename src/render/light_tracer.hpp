#pragma once

#include <vector>

#include "balmer/render/render.hpp"

#include "round.hpp"

namespace balmer {

struct PlacedPhoton {
    Photon photon;
    Vec3f position;
};

/// The film's pixels are dealt into this many bands, which threads fill at once.
inline constexpr std::uint32_t band_count = 64;

/// What a run of light paths leaves behind, in an order that depends only on the run.
struct LightYield {
    std::vector<Splat> splats;
    std::array<std::uint32_t, band_count> band_ends{};
    std::vector<LedSplat> leads;
    std::vector<PlacedPhoton> on_surfaces, in_media;
    RenderCounts counts;

    std::span<const Splat> band(std::uint32_t index) const {
        return {splats.data() + (index > 0 ? band_ends[index - 1] : 0),
                splats.data() + band_ends[index]};
    }
};

/// Light paths of each kind are numbered on from round to round.
struct LightRun {
    bool is_aimed = false;
    std::uint64_t first = 0, end = 0;
};

/// Splats count the pixels of `region`.
LightYield trace_light_paths(const Round& round, const PixelRegion& region, const LightRun& run);

}  // namespace balmer
