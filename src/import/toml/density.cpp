// Density grids, written in the scene or stored in Mitsuba's .vol format.

#include "balmer/import/vol_file.hpp"

#include "media.hpp"
#include "shapes.hpp"

namespace balmer::import::scene_file {
namespace {

constexpr Range any_density{0, highest_density};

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

model::DensityGrid read_density(const Value& table) {
    const Fields fields(table, {"file", "values", "size", "min", "max"});
    const Value& source = fields.one_of({"file", "values"});
    fields.find_one_of({"file", "size"});
    auto [grid, box] = source.key == "file" ? read_vol_file(source.input_file())
                                            : VolFile{read_listed_grid(fields)};
    const bool is_placed = fields.find("min") != nullptr || fields.find("max") != nullptr;
    if (is_placed || !has_volume(box)) box = read_corners(fields);
    grid.world_from_cube = translation(box.lower) * scaling(box.size());
    return std::move(grid);
}

}  // namespace balmer::import::scene_file
