// stb has no PFM reader, and ignores a PPM's largest value.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include <fast_float/fast_float.h>

#include "balmer/support/files.hpp"

#include "readers.hpp"

namespace balmer::image {
namespace {

struct Header {
    Vec2i size;
    int channels = 0;
    bool is_float = false;
    /// The value of white. In a PFM it is a factor instead, negative for little-endian samples.
    double scale = 0;
    std::string_view data;

    std::size_t row_samples() const { return static_cast<std::size_t>(size.x) * channels; }
    std::size_t sample_bytes() const { return is_float ? 4 : scale > 255 ? 2 : 1; }
};

/// NaN if there is no number.
double take_number(std::string_view& text) {
    const auto skip_to = [&](std::size_t place) {
        text.remove_prefix(std::min(place, text.size()));
    };
    skip_to(text.find_first_not_of(" \t\r\n"));
    while (text.starts_with('#')) {
        skip_to(text.find('\n'));
        skip_to(text.find_first_not_of(" \t\r\n"));
    }
    double value = std::numeric_limits<double>::quiet_NaN();
    skip_to(fast_float::from_chars(text.data(), text.data() + text.size(), value).ptr -
            text.data());
    return value;
}

Header read_header(std::string_view text, const std::filesystem::path& file) {
    Header header{.channels = text[1] == '6' || text[1] == 'F' ? 3 : 1,
                  .is_float = text[1] == 'f' || text[1] == 'F'};
    text.remove_prefix(2);
    const bool crlf = text.starts_with("\r\n");
    const double width = take_number(text);
    const double height = take_number(text);
    header.scale = take_number(text);

    const auto is_whole = [](double x, double most) {
        return x >= 1 && x <= most && x == std::floor(x);
    };
    const bool scale_fits =
        header.is_float ? std::isnormal(header.scale) : is_whole(header.scale, 65535);
    if (!is_whole(width, 1e15) || !is_whole(height, 1e15) || !scale_fits) {
        throw InputError(whole_file(file), "the header needs a width, a height and a scale");
    }
    header.size = checked_size(std::llround(width), std::llround(height), file);
    const std::size_t gap = crlf && text.starts_with("\r\n") ? 2 : 1;
    if (text.size() < gap + header.row_samples() * header.size.y * header.sample_bytes()) {
        throw_cut_short(file);
    }
    header.data = text.substr(gap);
    return header;
}

std::vector<float> float_samples(const Header& header) {
    const bool swapped = (header.scale < 0) != (std::endian::native == std::endian::little);
    const auto factor = static_cast<float>(std::abs(header.scale));
    const std::size_t row = header.row_samples();
    std::vector<float> samples(row * header.size.y);
    for (int y = 0; y < header.size.y; ++y) {
        const char* stored = header.data.data() + (header.size.y - 1 - y) * row * sizeof(float);
        for (std::size_t i = 0; i < row; ++i) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, stored + i * sizeof bits, sizeof bits);
            if (swapped) bits = std::byteswap(bits);
            samples[y * row + i] = std::bit_cast<float>(bits) * factor;
        }
    }
    return samples;
}

/// Stretched so that white is the type's largest value.
template <class Sample>
std::vector<Sample> integer_samples(const Header& header) {
    const double stretch = std::numeric_limits<Sample>::max() / header.scale;
    std::vector<Sample> samples(header.row_samples() * header.size.y);
    const char* stored = header.data.data();
    for (Sample& sample : samples) {
        double value = 0;
        for (std::size_t i = 0; i < sizeof(Sample); ++i) {
            value = value * 256 + static_cast<std::uint8_t>(*stored++);
        }
        sample = static_cast<Sample>(std::lrint(std::min(value, header.scale) * stretch));
    }
    return samples;
}

}  // namespace

Image read_netpbm(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    const Header header = read_header(bytes, file);
    if (header.is_float) return {header.size, header.channels, float_samples(header)};
    if (header.sample_bytes() == 2) {
        return {header.size, header.channels, integer_samples<std::uint16_t>(header)};
    }
    return {header.size, header.channels, integer_samples<std::uint8_t>(header)};
}

}  // namespace balmer::image
