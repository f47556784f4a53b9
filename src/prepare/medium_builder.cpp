#include "medium_builder.hpp"

#include <tbb/parallel_for.h>

namespace balmer {
namespace {

/// The highest density that blending can give within one coarse cell.
float ceiling_of(const DensityGrid& grid, std::span<const float> values, Vec3<int> coarse) {
    Vec3<int> first;
    Vec3<int> last;
    for (int axis = 0; axis < 3; ++axis) {
        // The margin allows for rounding in the walk through the coarse cells.
        const double scale =
            static_cast<double>(grid.densities.size[axis]) / grid.ceilings.size[axis];
        first[axis] = static_cast<int>(std::floor(coarse[axis] * scale - 0.51));
        last[axis] = static_cast<int>(std::ceil((coarse[axis] + 1) * scale - 0.49));
    }
    float highest = 0;
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x)
                highest = std::max(highest, grid.densities.at(values, {x, y, z}));
        }
    }
    return highest;
}

DensityGrid add_grid(const model::DensityGrid& source, const Transformd& render_from_world,
                     std::vector<float>& values) {
    const auto coarse = [](int cells) { return std::clamp(cells / 8, std::min(cells, 4), 64); };
    const DensityGrid grid{cast<float>(inverse(render_from_world * source.world_from_cube)),
                           {values.size(), source.size},
                           {values.size() + source.values.size(),
                            {coarse(source.size.x), coarse(source.size.y), coarse(source.size.z)}}};
    const Vec3<int> size = grid.ceilings.size;
    values.insert(values.end(), source.values.begin(), source.values.end());
    values.resize(grid.ceilings.index_of({0, 0, size.z}));
    tbb::parallel_for(0, size.x * size.y * size.z, [&](int i) {
        const Vec3<int> cell{i % size.x, i / size.x % size.y, i / size.x / size.y};
        values[grid.ceilings.index_of(cell)] = ceiling_of(grid, values, cell);
    });
    return grid;
}

}  // namespace

void add_media(const model::Scene& model, const Transformd& render_from_world, SceneArrays& arrays,
               MaterialBuilder& materials) {
    for (const model::Medium& source : model.media) {
        // At exactly 1 the phase function would be a spike with no density.
        Medium medium{materials.texture_of(source.absorption, TexelMeaning::unbounded_colour),
                      materials.texture_of(source.scattering, TexelMeaning::unbounded_colour),
                      static_cast<float>(source.scale),
                      static_cast<float>(std::clamp(source.anisotropy, -0.9995, 0.9995))};
        if (source.grid)
            medium.density = add_grid(*source.grid, render_from_world, arrays.grid_values);
        arrays.media.push_back(medium);
    }
}

}  // namespace balmer
