#pragma once

#include <iosfwd>

#include "balmer/image/picture.hpp"

namespace balmer::image {

/// Returns how many values were clamped to fit a half.
std::size_t write_exr(const Picture& picture, const ExrOptions& options, std::ofstream& stream);

}  // namespace balmer::image
