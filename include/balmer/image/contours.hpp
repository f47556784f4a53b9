#pragma once

#include <span>
#include <vector>

#include "balmer/math/vector.hpp"

namespace balmer::image {

/// A line through a grid, in which value (x, y) lies at the point (x, y). A loop ends on the point
/// where it starts.
using Contour = std::vector<Vec2d>;

/// Where a grid of values, row after row, crosses `level`, by marching squares. Lines stop at the
/// grid's edge and at cells with a NaN corner.
std::vector<Contour> trace_contours(std::span<const float> values, Vec2i size, double level);

}  // namespace balmer::image
