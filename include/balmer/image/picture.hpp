#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <boost/variant2/variant.hpp>

#include "balmer/image/spectral_bands.hpp"
#include "balmer/math/vector.hpp"

namespace balmer::image {

enum class PixelMeaning {
    luminance,
    /// Proportional to the light, from a file that gives no unit.
    relative,
    /// Ready to be shown, with no more exposure or tone mapping.
    display,
    /// Not light, but the shares of 255 that a classic ray tracer stores: clamped, with no gamma.
    levels,
};

enum class LayerKind {
    /// R, G and B like the picture's own: they follow its exposure, white balance and colour space.
    light,
    /// R, G and B of which 1 is white, such as albedo. They follow only the colour space.
    reflectance,
    /// Always written bit for bit.
    data,
};

struct Channel {
    std::string name;
    /// One for each pixel.
    std::vector<float> values;
};

/// A file names its channels "layer.channel", or by the channel alone if the layer has no name.
/// Light groups are "light_*", and the denoiser's guides are "albedo" (R, G, B) and "N" (X, Y, Z).
struct Layer {
    std::string name;
    LayerKind kind = LayerKind::data;
    /// Unless it is data, R, G and B in that order.
    std::vector<Channel> channels;
};

/// Row by row, for row vectors, as OpenEXR has it.
using Matrix44 = std::array<float, 16>;

struct Ratio {
    int numerator = 0;
    unsigned denominator = 1;

    friend bool operator==(const Ratio&, const Ratio&) = default;
};

/// SMPTE's, packed as OpenEXR stores it: a byte each of hours, minutes, seconds and frames, in
/// binary-coded decimal with flags in the spare bits.
struct TimeCode {
    std::uint32_t time_and_flags = 0, user_data = 0;

    friend bool operator==(const TimeCode&, const TimeCode&) = default;
};

using Attribute =
    boost::variant2::variant<std::string, int, float, Vec2f, Matrix44, Ratio, TimeCode>;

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
    /// Empty if the picture is opaque. The pixels are premultiplied by it.
    std::vector<float> alpha;
    std::vector<Layer> layers;
    /// For the file's header.
    std::map<std::string, Attribute> attributes;
    std::optional<SpectralBands> spectra;
};

struct ExrOptions;

/// The colour of an EXR, with its windows and its exposure. Throws `InputError`.
Picture read_picture(const std::filesystem::path& file);

/// Throws what `write_picture` would: `UsageError` for an unknown extension, `OutputError` if the
/// file cannot be made. Leaves an existing file as it is.
void check_writable_picture(const std::filesystem::path& file);

/// Writes float EXR, or tone-mapped PNG, PPM or BMP, by the extension. The file appears whole or
/// not at all.
void write_picture(const Picture& picture, const std::filesystem::path& file);

/// Returns how many values were too large for a half, and so were clamped.
std::size_t write_picture(const Picture& picture, const std::filesystem::path& file,
                          const ExrOptions& options);

}  // namespace balmer::image
