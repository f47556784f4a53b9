#include "balmer/image/image.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include <fmt/core.h>

#include "balmer/support/error.hpp"

#include "readers.hpp"

namespace balmer::image {
namespace {

/// Goes by the first bytes, as downloaded textures often have the wrong extension.
Image read_any_format(const std::filesystem::path& file) {
    std::string magic(2, '\0');
    std::ifstream(file, std::ios::binary).read(magic.data(), std::ssize(magic));
    if (magic == "v/") return read_exr(file);
    if (magic == "#?") return read_radiance(file);
    if (magic == "P5" || magic == "P6" || magic == "Pf" || magic == "PF") return read_netpbm(file);
    return read_with_stb(file);
}

}  // namespace

void check_finite(const Image& image, const std::filesystem::path& file) {
    const auto* samples = get_if<std::vector<float>>(&image.samples);
    if (samples == nullptr) return;
    const auto bad = std::ranges::find_if(*samples, [](float x) { return !std::isfinite(x); });
    if (bad == samples->end()) return;
    const auto pixel = (bad - samples->begin()) / image.channels;
    throw InputError(whole_file(file),
                     fmt::format("pixel ({}, {}) from the top left is {}", pixel % image.size.x,
                                 pixel / image.size.x, std::isnan(*bad) ? "NaN" : "infinite"));
}

Vec2i checked_size(std::int64_t width, std::int64_t height, const std::filesystem::path& file) {
    if (std::min(width, height) < 1 || std::max(width, height) > longest_image_side ||
        width * height > most_image_pixels) {
        throw InputError(whole_file(file),
                         fmt::format("the picture is {} by {} pixels; the limits are 1 to {} on a "
                                     "side and {} in all",
                                     width, height, longest_image_side, most_image_pixels));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

void throw_cut_short(const std::filesystem::path& file) {
    throw InputError(whole_file(file), "the file ends before the picture does");
}

Image read_image(const std::filesystem::path& file) {
    Image image = read_any_format(file);
    check_finite(image, file);
    return image;
}

}  // namespace balmer::image
