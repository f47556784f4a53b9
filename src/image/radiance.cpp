// stb's reader never returns from a Radiance file that is cut short.

#include <array>
#include <cmath>
#include <sstream>

#include "balmer/support/files.hpp"

#include "readers.hpp"

namespace balmer::image {
namespace {

/// Three mantissas and their shared exponent.
using Rgbe = std::array<std::uint8_t, 4>;

class Decoder {
public:
    Decoder(std::string_view bytes, const std::filesystem::path& file)
        : rest_(bytes), file_(file) {}

    Vec2i read_header() {
        for (std::string_view line = take_line(); !line.empty(); line = take_line()) {
            if (line.starts_with("FORMAT=") && !line.starts_with("FORMAT=32-bit_rle_rgbe")) {
                fail("only FORMAT=32-bit_rle_rgbe is supported");
            }
        }
        std::istringstream line{std::string(take_line())};
        std::string down, across;
        std::int64_t height = 0, width = 0;
        if (!(line >> down >> height >> across >> width) || down != "-Y" || across != "+X") {
            fail("the size must be given as \"-Y height +X width\"");
        }
        return checked_size(width, height, file_);
    }

    void read_row(std::vector<Rgbe>& row) {
        const Rgbe first = take_pixel();
        const bool has_runs = row.size() >= 8 && row.size() < 0x8000 && first[0] == 2 &&
                              first[1] == 2 && first[2] < 0x80;
        if (!has_runs) {
            row[0] = first;
            for (std::size_t x = 1; x < row.size(); ++x) row[x] = take_pixel();
            return;
        }
        if (first[2] * 256U + first[3] != row.size()) fail("a row has the wrong length");
        for (int channel = 0; channel < 4; ++channel) read_runs(row, channel);
    }

private:
    void read_runs(std::vector<Rgbe>& row, int channel) {
        for (std::size_t x = 0; x < row.size();) {
            const std::size_t code = take_byte();
            const bool repeats = code > 128;
            const std::size_t end = x + (repeats ? code - 128 : code);
            if (end == x || end > row.size()) fail("a row has the wrong length");
            const std::uint8_t repeated = repeats ? take_byte() : 0;
            while (x < end) row[x++][channel] = repeats ? repeated : take_byte();
        }
    }

    std::uint8_t take_byte() {
        if (rest_.empty()) throw_cut_short(file_);
        const char byte = rest_.front();
        rest_.remove_prefix(1);
        return byte;
    }

    Rgbe take_pixel() { return {take_byte(), take_byte(), take_byte(), take_byte()}; }

    std::string_view take_line() {
        const std::size_t end = rest_.find('\n');
        if (end == std::string_view::npos) throw_cut_short(file_);
        std::string_view line = rest_.substr(0, end);
        rest_.remove_prefix(end + 1);
        if (line.ends_with('\r')) line.remove_suffix(1);
        return line;
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(whole_file(file_), cause);
    }

    std::string_view rest_;
    const std::filesystem::path& file_;
};

}  // namespace

Image read_radiance(const std::filesystem::path& file) {
    std::array<float, 256> factors{};
    for (int exponent = 1; exponent < 256; ++exponent) {
        factors[exponent] = std::ldexp(1.0F, exponent - 136);
    }
    const std::string bytes = read_file(file);
    Decoder decoder(bytes, file);
    const Vec2i size = decoder.read_header();
    // A run takes 8 bytes for at most 127 pixels.
    const std::size_t pixels = static_cast<std::size_t>(size.x) * size.y;
    if (pixels > 16 * bytes.size()) throw_cut_short(file);

    std::vector<Rgbe> row(size.x);
    std::vector<float> samples;
    samples.reserve(3 * pixels);
    for (int y = 0; y < size.y; ++y) {
        decoder.read_row(row);
        for (const Rgbe& pixel : row) {
            for (int i = 0; i < 3; ++i) samples.push_back(pixel[i] * factors[pixel[3]]);
        }
    }
    return {size, 3, std::move(samples)};
}

}  // namespace balmer::image
