// Density grids, written in the scene or stored in Mitsuba's .vol format.

#include <bit>
#include <cstring>

#include <fmt/core.h>

#include "balmer/support/files.hpp"

#include "media.hpp"
#include "shapes.hpp"

namespace balmer::import::scene_file {
namespace {

constexpr Range any_density{0, 1e9};

struct VolHeader {
    std::array<char, 3> signature;
    std::uint8_t version;
    std::int32_t encoding;
    Vec3<std::int32_t> size;
    std::int32_t channels;
    Vec3f lower, upper;
};
static_assert(sizeof(VolHeader) == 48 && std::endian::native == std::endian::little);

double cell_count(Vec3<int> size) { return static_cast<double>(size.x) * size.y * size.z; }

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

/// Also gives the box that the file names.
model::DensityGrid read_vol_file(const std::filesystem::path& file, Extent& box) {
    const std::string bytes = read_file(file);
    const VolHeader header = read_vol_header(bytes, whole_file(file));
    box = {cast<double>(header.lower), cast<double>(header.upper)};
    model::DensityGrid grid{header.size};
    grid.values.resize(static_cast<std::size_t>(cell_count(header.size)));
    std::memcpy(grid.values.data(), bytes.data() + sizeof header, bytes.size() - sizeof header);
    for (const float value : grid.values) {
        if (value >= any_density.lowest && value <= any_density.highest) continue;
        throw InputError(whole_file(file),
                         fmt::format("a density must be from {} to {:g}, not {}",
                                     any_density.lowest, any_density.highest, value));
    }
    return grid;
}

model::DensityGrid read_listed_grid(const Fields& fields) {
    constexpr Range side{1, 1 << 16};
    const auto sides = fields.at("size").items(3);
    model::DensityGrid grid{
        {sides[0].integer(side), sides[1].integer(side), sides[2].integer(side)}};
    for (const Value& value : fields.at("values").items(cell_count(grid.size))) {
        grid.values.push_back(static_cast<float>(value.number(any_density)));
    }
    return grid;
}

}  // namespace

model::DensityGrid read_density(const Value& table, Context& context) {
    const Fields fields(table, {"file", "values", "size", "min", "max"});
    const Value& source = fields.one_of({"file", "values"});
    model::DensityGrid grid;
    Extent box;
    if (source.key == "file") {
        fields.find_one_of({"file", "size"});
        const std::filesystem::path file = find_input(source.text(), context.folder, source.where);
        context.scene.input_files.push_back(file);
        grid = read_vol_file(file, box);
    } else {
        grid = read_listed_grid(fields);
    }
    const bool is_placed = fields.find("min") != nullptr || fields.find("max") != nullptr;
    if (is_placed || !has_volume(box)) box = read_corners(fields);
    grid.world_from_cube = translation(box.lower) * scaling(box.upper - box.lower);
    return grid;
}

}  // namespace balmer::import::scene_file
