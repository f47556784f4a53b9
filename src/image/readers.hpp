#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "balmer/image/image.hpp"

namespace balmer::image {

inline constexpr int longest_image_side = 1 << 16;
inline constexpr std::int64_t most_image_pixels = std::int64_t{1} << 29;

/// Throws `InputError` if a header's size is empty or past the limits.
Vec2i checked_size(std::int64_t width, std::int64_t height, const std::filesystem::path& file);

[[noreturn]] void throw_cut_short(const std::filesystem::path& file);

/// Throws `InputError` at the first sample that is not.
void check_finite(const Image& image, const std::filesystem::path& file);

Image read_exr(const std::filesystem::path& file);
/// In the file's own colour space.
Image read_exr_as_stored(const std::filesystem::path& file);

/// Binary PGM and PPM, and PFM.
Image read_netpbm(const std::filesystem::path& file);

Image read_radiance(const std::filesystem::path& file);

/// PNG, JPEG, TGA and BMP.
Image read_with_stb(const std::filesystem::path& file);

}  // namespace balmer::image
