#pragma once

#include <string>

#include "balmer/model/rgb_space.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import::pbrt {

/// By pbrt's name, in any case. Null is sRGB, which is the model's own space.
const model::RgbSpace* colour_space_named(const std::string& name, const SourceLocation& where);

}  // namespace balmer::import::pbrt
