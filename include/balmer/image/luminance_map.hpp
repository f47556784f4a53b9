#pragma once

#include <span>
#include <vector>

#include "balmer/image/false_colour.hpp"
#include "balmer/image/picture.hpp"

namespace balmer::image {

/// Each pixel's, in cd/m².
std::vector<float> luminances_of(const Picture& picture);

/// Takes in all but the darkest and brightest few pixels, so that a sun or a lamp does not use up
/// the colours.
ColourScale scale_for_luminances(std::span<const float> luminances, bool is_logarithmic);

/// A picture for display, with a legend added on its right. Pixels with no light are black.
Picture luminance_map(std::span<const float> luminances, Vec2i size, const ColourScale& scale,
                      bool with_contours);

}  // namespace balmer::image
