#pragma once

#include <nlohmann/json.hpp>

#include "balmer/math/vector.hpp"

namespace balmer::cli {

using Json = nlohmann::ordered_json;

/// Six digits hide the rounding that floats and rotations leave.
double rounded(double value);
Json json_of(Vec3d v);

}  // namespace balmer::cli
