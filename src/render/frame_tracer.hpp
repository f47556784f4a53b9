#pragma once

#include <functional>

#include "light_pass.hpp"
#include "tile_effort.hpp"

namespace balmer {

/// Traces whole rounds over a region: the light paths, and then the camera paths tile by tile.
class FrameTracer {
public:
    struct Yield {
        /// Aimed light paths count with the camera's, as the guide has no say in their number.
        RenderCounts camera, guided;
        /// If the round wants them. Their pixels count the whole region.
        std::vector<LedSplat> leads;
    };

    explicit FrameTracer(const PixelRegion& region);

    /// `on_tile` is told of each tile's paths as it ends, by any thread.
    Yield trace(Round round, Film& film, const std::function<void(std::uint64_t)>& on_tile);

    void transfer(Archive& archive) { archive(effort_, light_pass_); }

private:
    std::vector<PixelRegion> tiles_;
    TileEffort effort_;
    LightPass light_pass_;
};

}  // namespace balmer
