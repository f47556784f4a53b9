#pragma once

#include <cstdint>

#include "balmer/math/vector.hpp"

namespace balmer {

/// From a surface's coordinates to a texture's.
struct UvMapping {
    Vec2f scale{1, 1};
    Vec2f offset;

    Vec2f operator()(Vec2f uv) const { return uv * scale + offset; }
};

/// What lies beyond a picture's edges.
enum class Wrap : std::uint8_t { repeat, clamp, black };

}  // namespace balmer
