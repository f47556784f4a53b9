#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include <boost/variant2/variant.hpp>

#include "balmer/math/vector.hpp"

namespace balmer::image {

/// A picture as a file stores it: rows from the top, channels interleaved.
struct Image {
    Vec2i size;
    /// 1 grey, 2 grey and alpha, 3 RGB, 4 RGB and alpha.
    int channels = 0;
    /// Integer samples are still encoded, usually as sRGB. Floats are finite, linear Rec.709.
    boost::variant2::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>,
                             std::vector<float>>
        samples;
};

/// Reads PNG, JPEG, TGA, BMP, PPM, Radiance HDR, PFM or EXR. Throws `InputError`.
Image read_image(const std::filesystem::path& file);

/// The same for PNG, JPEG, TGA or BMP in memory. Messages call it `file`.
Image decode_image(std::string_view bytes, const std::filesystem::path& file);

}  // namespace balmer::image
