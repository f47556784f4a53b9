#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "balmer/math/vector.hpp"

namespace balmer::image {

enum class PixelMeaning {
    luminance,
    /// Proportional to the light, from a file that gives no unit.
    relative,
    /// Ready to be shown, with no more exposure or tone mapping.
    display,
};

/// A finished render, in linear Rec.709. Colours outside that gamut have negative channels.
struct Picture {
    Vec2i frame_size;
    /// The rendered part of the frame: its top left pixel, and its size.
    Vec2i origin, size;
    /// Rows from the top.
    std::vector<Vec3f> pixels;
    /// The luminance of RGB (1, 1, 1) in cd/m², if the scene chose an exposure. Otherwise it is 1,
    /// and pictures for display are exposed automatically.
    std::optional<double> white_luminance;
    int samples_per_pixel = 0;
    PixelMeaning meaning = PixelMeaning::luminance;
};

/// The colour of an EXR, with its windows and its exposure. Throws `InputError`.
Picture read_picture(const std::filesystem::path& file);

/// Throws what `write_picture` would: `UsageError` for an unknown extension, `OutputError` if the
/// file cannot be made. Leaves an existing file as it is.
void check_writable_picture(const std::filesystem::path& file);

/// Writes float EXR, or tone-mapped PNG, PPM or BMP, by the extension. The file appears whole or
/// not at all.
void write_picture(const Picture& picture, const std::filesystem::path& file);

}  // namespace balmer::image
