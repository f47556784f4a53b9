#pragma once

#include <cstddef>

#include "balmer/math/vector.hpp"

namespace balmer {

/// A rectangle of pixels, from the frame's top left.
struct PixelRegion {
    Vec2i origin, size;

    std::size_t pixel_count() const { return static_cast<std::size_t>(size.x) * size.y; }
};

}  // namespace balmer
