#pragma once

#include <functional>
#include <memory>

#include "screen.hpp"

namespace balmer::quick {

/// What is nearest so far at each pixel. Threads may draw at once into different rows.
class ZBuffer {
public:
    struct Fragment {
        static constexpr std::uint32_t nothing = ~std::uint32_t{0};
        float nearness = -infinity;
        std::uint32_t label = nothing;
        Id<Instance> instance;
    };

    /// Each row must be cleared before it is used.
    explicit ZBuffer(Vec2i size);
    void clear_rows(int top, int bottom);

    Fragment at(Vec2i pixel) const {
        const std::size_t i = index_of(pixel);
        return {nearness_[i], labels_[i], {instances_[i]}};
    }

    void set(Vec2i pixel, const Fragment& fragment) {
        const std::size_t i = index_of(pixel);
        nearness_[i] = fragment.nearness;
        labels_[i] = fragment.label;
        instances_[i] = fragment.instance.index;
    }

    /// Draws the part of the triangle in `box`. Of triangles that share an edge, exactly one gets
    /// each pixel on it. `is_hole` may be empty.
    void fill(const ScreenTriangle& triangle, const PixelBox& box, Id<Instance> instance,
              const std::function<bool(Vec2i)>& is_hole);

private:
    std::size_t index_of(Vec2i pixel) const { return pixel.y * stride_ + pixel.x; }

    /// A whole number of SIMD packs.
    std::size_t stride_;
    std::unique_ptr<float[]> nearness_;
    std::unique_ptr<std::uint32_t[]> labels_, instances_;
};

}  // namespace balmer::quick
