#pragma once

#include "cells.hpp"
#include "reflectance_change.hpp"

namespace balmer::fit {

struct CellSampling {
    Cells cells;
    std::uint32_t paths_per_cell = 1;
    std::uint32_t seed = 0;
};

struct TracedCells {
    Plane picture;
    /// The picture's derivative by each change's parameter.
    std::vector<Plane> slopes;
    /// The light of each group, before its gain.
    std::vector<Plane> groups;
};

/// Traces camera paths alone, with none of the adaptation of a render. So a scene that has changed
/// a little meets the very same random numbers. `gains` is empty, or has a factor for each light
/// group.
TracedCells trace_cells(const PreparedScene& prepared, const CellSampling& sampling,
                        std::span<const ReflectanceChange> changes = {},
                        std::span<const double> gains = {});

}  // namespace balmer::fit
