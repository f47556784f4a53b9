#pragma once

#include <iosfwd>

#include "balmer/image/picture.hpp"

namespace balmer::image {

void write_exr(const Picture& picture, std::ofstream& stream);

}  // namespace balmer::image
