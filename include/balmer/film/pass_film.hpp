#pragma once

#include "balmer/film/light_sums.hpp"
#include "balmer/film/surface_sums.hpp"

namespace balmer {

/// The sums of a frame's passes. All replicates add to the same ones, and tiles add to them in
/// place, since no two threads work on one pixel at once.
struct PassFilm {
    PixelRegion region;
    LightSums light;
    SurfaceSums surfaces;

    PassFilm(const PreparedScene& prepared, const Passes& passes)
        : region(prepared.frame().region), light(prepared, passes), surfaces(prepared, passes) {}

    void count_paths(const PixelRegion& tile, std::uint32_t per_pixel) {
        if (surfaces.path_counts.empty()) return;
        for (std::size_t i = 0; i < tile.pixel_count(); ++i)
            surfaces.path_counts[region.index_of(tile.pixel_at(i))] += per_pixel;
    }

    bool is_wanted() const {
        return light.is_wanted() || surfaces.is_wanted() || !surfaces.path_counts.empty();
    }
};

}  // namespace balmer
