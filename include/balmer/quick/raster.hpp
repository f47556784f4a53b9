#pragma once

#include <memory>
#include <vector>

#include "balmer/quick/viewpoint.hpp"

namespace balmer::quick {

/// What lies at the centre of each pixel of a region, row by row.
struct RasterImage {
    /// Ready for display, with 1 as white: linear Rec.709, or levels if the scene has Phong terms.
    std::vector<Vec3f> colours;
    /// Along the pixel's ray, and infinite where that meets nothing.
    std::vector<float> distances;
    /// Zero where the camera sees a hole, and 1 elsewhere. Empty if the scene has no holes.
    std::vector<float> alpha;
};

/// Draws one scene from any number of viewpoints with a z-buffer, on the threads of the calling
/// TBB arena. The pixels do not depend on their number.
class Rasteriser {
public:
    /// The scene must outlive this.
    explicit Rasteriser(const PreparedScene& prepared);
    ~Rasteriser();

    /// Fisheyes and panoramas bend a triangle's edges, so for them this is `trace`.
    RasterImage draw(const Viewpoint& viewpoint) const;

    /// The same picture, by one ray for each pixel. The first call builds a tree for them.
    RasterImage trace(const Viewpoint& viewpoint) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace balmer::quick
