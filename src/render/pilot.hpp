#pragma once

#include "round.hpp"

namespace balmer {

/// How many unaimed light paths to trace for each pixel, judged by a few camera paths that are then
/// thrown away. Zero where they would not pay.
double unaimed_paths_per_pixel(const Round& round, const PixelRegion& region);

}  // namespace balmer
