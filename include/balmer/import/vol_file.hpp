#pragma once

#include <filesystem>

#include "balmer/model/extent.hpp"
#include "balmer/model/medium.hpp"

namespace balmer::import {

inline constexpr double highest_density = 1e9;

inline double cell_count(Vec3<int> size) { return static_cast<double>(size.x) * size.y * size.z; }

struct VolFile {
    /// Not yet placed.
    model::DensityGrid grid;
    /// As the file names it, unchecked.
    model::Extent box;
};

/// Reads Mitsuba's .vol format. Throws `InputError`.
VolFile read_vol_file(const std::filesystem::path& file);

}  // namespace balmer::import
