#pragma once

#include "meter_scene.hpp"

namespace balmer {

/// The windows through which short random walks from the meters reach the sky, as a few rectangles.
/// A window is any surface that shadow rays go through, apart from cut-outs such as leaves.
std::vector<Opening> find_openings(const MeterScene& stage, std::span<const PlacedMeter> meters);

}  // namespace balmer
