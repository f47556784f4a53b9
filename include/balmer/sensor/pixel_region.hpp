#pragma once

#include <cstddef>

#include "balmer/math/vector.hpp"

namespace balmer {

/// A rectangle of pixels, from the frame's top left.
struct PixelRegion {
    Vec2i origin, size;

    std::size_t pixel_count() const { return static_cast<std::size_t>(size.x) * size.y; }

    /// A region numbers its pixels row by row.
    std::size_t index_of(Vec2i pixel) const {
        return static_cast<std::size_t>(pixel.y - origin.y) * size.x + (pixel.x - origin.x);
    }

    Vec2i pixel_at(std::size_t index) const {
        const auto number = static_cast<int>(index);
        return origin + Vec2i{number % size.x, number / size.x};
    }
};

}  // namespace balmer
