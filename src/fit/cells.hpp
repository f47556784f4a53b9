#pragma once

#include <vector>

#include "balmer/image/picture.hpp"
#include "balmer/sensor/pixel_region.hpp"

namespace balmer::fit {

/// A colour for each cell, row by row.
using Plane = std::vector<Vec3f>;

/// A part of the frame cut into squares of pixels. Those at its right and bottom may be cut short.
struct Cells {
    PixelRegion region;
    int side = 1;

    /// With at most this many along the longer side.
    static Cells across(const PixelRegion& region, int count);

    Vec2i size() const {
        return {(region.size.x + side - 1) / side, (region.size.y + side - 1) / side};
    }
    std::size_t count() const { return static_cast<std::size_t>(size().x) * size().y; }
    PixelRegion pixels_of(std::size_t cell) const;

    /// Of a picture that holds the whole region.
    Plane means_of(const image::Picture& picture) const;

    /// By about a cell. What lies outside counts as black.
    Plane blurred(const Plane& plane) const;
};

}  // namespace balmer::fit
