#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "balmer/texture/mapping.hpp"

namespace balmer {

/// The texels of all bitmaps.
struct TexelArrays {
    std::span<const std::uint8_t> bytes;
    /// Also holds the tables that decode bytes.
    std::span<const float> floats;
};

/// A linear picture of one or three channels, with rows from the top. Eight-bit files stay bytes,
/// at a quarter of the memory.
struct Bitmap {
    static constexpr std::size_t not_encoded = ~std::size_t{0};
    std::size_t first = 0;
    /// Where the 256 values that its bytes stand for begin, if it is bytes.
    std::size_t decoding = not_encoded;
    Vec2i size;
    std::uint8_t channels = 3;
    Wrap wrap_x = Wrap::repeat, wrap_y = Wrap::repeat;
    bool interpolate = true;
};

inline Vec3f texel(const TexelArrays& arrays, const Bitmap& bitmap, int x, int y) {
    const std::size_t start =
        bitmap.first + (static_cast<std::size_t>(y) * bitmap.size.x + x) * bitmap.channels;
    const std::size_t step = bitmap.channels / 3;
    if (bitmap.decoding == Bitmap::not_encoded) {
        const float* values = &arrays.floats[start];
        return {values[0], values[step], values[2 * step]};
    }
    const std::uint8_t* codes = &arrays.bytes[start];
    const float* decoded = &arrays.floats[bitmap.decoding];
    return {decoded[codes[0]], decoded[codes[step]], decoded[codes[2 * step]]};
}

/// The two texels on one axis that a look-up blends.
struct TexelPair {
    int first = 0, second = 0;
    float first_weight = 0, second_weight = 0;

    static TexelPair at(float coordinate, int size, Wrap wrap, bool interpolate) {
        if (wrap == Wrap::mirror)
            coordinate = std::abs(coordinate - 2 * std::floor(coordinate / 2 + 0.5F));
        const float near = wrap == Wrap::repeat ? coordinate - std::floor(coordinate)
                                                : std::clamp(coordinate, -1.0F, 2.0F);
        const float scaled = near * static_cast<float>(size) - (interpolate ? 0.5F : 0);
        const float whole = std::floor(scaled);
        const float fraction = interpolate ? scaled - whole : 0;
        const int first = static_cast<int>(whole);
        const auto index = [&](int i) {
            if (wrap == Wrap::repeat) i += i < 0 ? size : i >= size ? -size : 0;
            return std::clamp(i, 0, size - 1);
        };
        const auto present = [&](int i) { return wrap != Wrap::black || (i >= 0 && i < size); };
        return {index(first), index(first + 1), present(first) ? 1 - fraction : 0,
                present(first + 1) ? fraction : 0};
    }
};

/// `position` runs from (0, 0) at the top left to (1, 1).
inline Vec3f look_up(const TexelArrays& arrays, const Bitmap& bitmap, Vec2f position) {
    const auto x = TexelPair::at(position.x, bitmap.size.x, bitmap.wrap_x, bitmap.interpolate);
    const auto y = TexelPair::at(position.y, bitmap.size.y, bitmap.wrap_y, bitmap.interpolate);
    if (!bitmap.interpolate) {
        return texel(arrays, bitmap, x.first, y.first) * (x.first_weight * y.first_weight);
    }
    const auto row = [&](int index) {
        return texel(arrays, bitmap, x.first, index) * x.first_weight +
               texel(arrays, bitmap, x.second, index) * x.second_weight;
    };
    return row(y.first) * y.first_weight + row(y.second) * y.second_weight;
}

}  // namespace balmer
