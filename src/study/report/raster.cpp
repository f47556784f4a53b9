#include "raster.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include <png.h>

namespace balmer::study::report {
namespace {

/// Enough to look smooth, and few enough for noise to compress well.
constexpr int shades = 96;

std::string base64(const std::vector<std::uint8_t>& bytes) {
    constexpr std::string_view letters =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t left = bytes.size() - at;
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i) group = group << 8 | (i < left ? bytes[at + i] : 0);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= left ? letters[group >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

/// The index past the last shade is clear.
std::string shaded_png_url(const std::vector<std::uint8_t>& indices, Vec2i size) {
    std::vector<std::array<std::uint8_t, 4>> palette(shades + 1);
    for (int i = 0; i < shades; ++i) {
        const image::DisplayColour colour = image::false_colour(i / (shades - 1.0));
        palette[i] = {colour.x, colour.y, colour.z, 255};
    }
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(size.x),
                  .height = static_cast<png_uint_32>(size.y),
                  .format = PNG_FORMAT_RGBA_COLORMAP,
                  .colormap_entries = shades + 1};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<std::uint8_t> bytes(length);
    if (png_image_write_to_memory(&png, bytes.data(), &length, 0, indices.data(), 0,
                                  palette.data()) == 0)
        throw std::runtime_error(png.message);
    bytes.resize(length);
    return "data:image/png;base64," + base64(bytes);
}

}  // namespace

std::string false_colour_url(const Field& field, const image::ColourScale& scale, Vec2i pixels) {
    const Field fitted = field.reduced(std::max(pixels.x, pixels.y));
    std::vector<std::uint8_t> indices;
    for (int y = pixels.y - 1; y >= 0; --y) {
        for (int x = 0; x < pixels.x; ++x) {
            const float value = fitted.blended({(x + 0.5) / pixels.x, (y + 0.5) / pixels.y});
            indices.push_back(
                std::isnan(value) ? shades : std::lround(scale.position(value) * (shades - 1)));
        }
    }
    return shaded_png_url(indices, pixels);
}

std::string colour_bar_url() {
    std::vector<std::uint8_t> indices(shades);
    std::iota(indices.rbegin(), indices.rend(), 0);
    return shaded_png_url(indices, {1, shades});
}

}  // namespace balmer::study::report
