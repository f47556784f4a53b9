#pragma once

#include <array>
#include <cmath>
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
        if (is_pixel_box()) return {u - 0.5F, 1};
        const Choice step = Distribution{{shares.data(), step_count + 1}}.sample(u);
        const float across = (static_cast<float>(step.index) + step.remainder) / step_count;
        return {(2 * across - 1) * radius, signed_gain(step.index)};
    }

    /// Picks one of the pixels whose filter covers `place`, and gives the offset from its centre.
    /// Subtracting a plain sample would blur the picture by a further pixel.
    Offset sample_pixel(float place, float u) const {
        const float nearest = place - std::floor(place) - 0.5F;
        if (radius == 0 || is_pixel_box()) return {nearest, 1};
        const int reach = static_cast<int>(std::ceil(radius));
        float total = 0;
        for (int i = -reach; i <= reach; ++i) total += std::abs(height_at(nearest + i));
        float rest = u * total;
        for (int i = -reach; i <= reach; ++i) {
            const float height = height_at(nearest + i);
            rest -= std::abs(height);
            if (rest < 0) return {nearest + i, std::copysign(total, height)};
        }
        return {nearest, 0};
    }

private:
    bool is_pixel_box() const { return step_count == 1 && radius == 0.5F; }

    float signed_gain(std::uint32_t step) const {
        return (negative_steps >> step & 1) != 0 ? -gain : gain;
    }

    float height_at(float offset) const {
        if (!(offset >= -radius && offset < radius)) return 0;
        const float steps_per_pixel = step_count / (2 * radius);
        const std::uint32_t step = std::min(
            static_cast<std::uint32_t>((offset + radius) * steps_per_pixel), step_count - 1);
        return (shares[step + 1] - shares[step]) * steps_per_pixel * signed_gain(step);
    }
};

struct PixelFilter {
    FilterCurve x, y;

    struct Offset {
        Vec2f pixels;
        float weight = 0;
    };

    Offset sample(Vec2f u) const { return joined(x.sample(u.x), y.sample(u.y)); }

    /// For light paths, which know the raster position and need a pixel.
    Offset sample_pixel(Vec2f raster, Vec2f u) const {
        return joined(x.sample_pixel(raster.x, u.x), y.sample_pixel(raster.y, u.y));
    }

private:
    static Offset joined(FilterCurve::Offset along_x, FilterCurve::Offset along_y) {
        return {{along_x.pixels, along_y.pixels}, along_x.weight * along_y.weight};
    }
};

}  // namespace balmer
