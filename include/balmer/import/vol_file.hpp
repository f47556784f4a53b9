#pragma once

#include <filesystem>

#include "balmer/model/medium.hpp"

namespace balmer::import {

inline constexpr double highest_density = 1e9;

inline double cell_count(Vec3<int> size) { return static_cast<double>(size.x) * size.y * size.z; }

/// Reads a grid in Mitsuba's .vol format, and gives the corners of the box that it names,
/// unchecked.
model::DensityGrid read_vol_file(const std::filesystem::path& file, Vec3d& lower, Vec3d& upper);

}  // namespace balmer::import
