#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/image/false_colour.hpp"
#include "balmer/sensor/pixel_region.hpp"

namespace balmer::preview {

/// sRGB, as 0xRRGGBB.
using Ink = std::uint32_t;

constexpr Ink ink_of(image::DisplayColour colour) {
    return Ink{colour.x} << 16 | Ink{colour.y} << 8 | colour.z;
}

/// A picture as sRGB triples, row by row.
struct Swatch {
    Vec2i size;
    std::vector<std::uint8_t> bytes;
};

/// The pixels of a window. Whatever is drawn outside them is left out.
class Canvas {
public:
    static constexpr int line_height = 24;

    Canvas() = default;
    Canvas(Vec2i size, Ink ink);

    Vec2i size() const { return size_; }
    std::span<const Ink> pixels() const { return pixels_; }

    void fill(const PixelRegion& box, Ink ink);
    void darken(const PixelRegion& box);
    /// Just outside the box.
    void outline(const PixelRegion& box, Ink ink);
    /// Enlarged pixels stay square, and shrunken ones are averaged.
    void stretch(const Swatch& swatch, const PixelRegion& box);
    /// One line, from its top left corner. The font has ASCII, "²" and "±".
    void write(std::string_view text, Vec2i corner, Ink ink);

    static int width_of(std::string_view text);
    /// Breaks at newlines, and where a line would be too wide.
    static std::vector<std::string> lines_of(std::string_view text, int width);

private:
    template <class Paint>
    void for_each_row(const PixelRegion& box, Paint paint);

    Vec2i size_;
    std::vector<Ink> pixels_;
};

}  // namespace balmer::preview
