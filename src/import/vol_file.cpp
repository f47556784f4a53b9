#include "balmer/import/vol_file.hpp"

#include <array>
#include <bit>
#include <cstring>

#include <fmt/core.h>

#include "balmer/support/files.hpp"

namespace balmer::import {
namespace {

struct VolHeader {
    std::array<char, 3> signature;
    std::uint8_t version;
    std::int32_t encoding;
    Vec3<std::int32_t> size;
    std::int32_t channels;
    Vec3f lower, upper;
};
static_assert(sizeof(VolHeader) == 48 && std::endian::native == std::endian::little);

VolHeader read_vol_header(std::string_view bytes, const SourceLocation& where) {
    constexpr std::int32_t floats = 1;
    std::array<char, sizeof(VolHeader)> start{};
    if (bytes.copy(start.data(), start.size()) < start.size() || !bytes.starts_with("VOL\3")) {
        throw InputError(where, "this is not a grid in version 3 of Mitsuba's .vol format");
    }
    const auto header = std::bit_cast<VolHeader>(start);
    if (header.encoding != floats || header.channels != 1) {
        throw InputError(where, fmt::format("a density is one channel of 32-bit floats (encoding "
                                            "1), but this has {} of encoding {}",
                                            header.channels, header.encoding));
    }
    const auto [x, y, z] = std::array{header.size.x, header.size.y, header.size.z};
    const std::size_t stored = bytes.size() - sizeof header;
    if (std::min({x, y, z}) < 1 ||
        cell_count(header.size) * sizeof(float) != static_cast<double>(stored)) {
        throw InputError(where, fmt::format("a grid of {} x {} x {} does not match the {} bytes of "
                                            "values in the file",
                                            x, y, z, stored));
    }
    return header;
}

}  // namespace

VolFile read_vol_file(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    const VolHeader header = read_vol_header(bytes, whole_file(file));

    model::DensityGrid grid{header.size};
    grid.values.resize(static_cast<std::size_t>(cell_count(header.size)));
    std::memcpy(grid.values.data(), bytes.data() + sizeof header, bytes.size() - sizeof header);
    for (const float value : grid.values) {
        if (value >= 0 && value <= highest_density) continue;
        throw InputError(whole_file(file), fmt::format("a density must be from {} to {:g}, not {}",
                                                       0, highest_density, value));
    }
    return {std::move(grid), {cast<double>(header.lower), cast<double>(header.upper)}};
}

}  // namespace balmer::import
