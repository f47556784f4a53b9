#pragma once

#include <array>
#include <cstdint>

#include "balmer/sampling/distribution.hpp"

namespace balmer {

/// A pixel filter along one axis, as steps across its width. It is sampled rather than splatted, so
/// each path belongs to one pixel and neighbours' noise is independent.
struct FilterCurve {
    static constexpr int most_steps = 64;
    /// Of the steps' magnitudes.
    std::array<float, most_steps + 1> shares{0, 1};
    std::uint32_t step_count = 1;
    /// A bit for each step.
    std::uint64_t negative_steps = 0;
    float radius = 0.5F;
    /// The integral of the magnitude over that of the curve.
    float gain = 1;

    struct Offset {
        float pixels = 0, weight = 0;
    };

    Offset sample(float u) const {
        const Choice step = Distribution{{shares.data(), step_count + 1}}.sample(u);
        const float across = (static_cast<float>(step.index) + step.remainder) / step_count;
        return {(2 * across - 1) * radius, (negative_steps >> step.index & 1) != 0 ? -gain : gain};
    }
};

struct PixelFilter {
    FilterCurve x, y;

    struct Offset {
        Vec2f pixels;
        float weight = 0;
    };

    Offset sample(Vec2f u) const {
        const FilterCurve::Offset along_x = x.sample(u.x);
        const FilterCurve::Offset along_y = y.sample(u.y);
        return {{along_x.pixels, along_y.pixels}, along_x.weight * along_y.weight};
    }
};

}  // namespace balmer
