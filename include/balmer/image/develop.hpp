#pragma once

#include <optional>

#include "balmer/image/picture.hpp"

namespace balmer::image {

struct Development {
    /// The luminance that becomes RGB (1, 1, 1), in cd/m². Without one the picture's own exposure
    /// holds, or an automatic one if it has none and is tone-mapped.
    std::optional<double> white_luminance;
    /// Each doubles the brightness.
    double stops = 0;
    bool tone_maps = false;
};

/// A picture that is tone-mapped already is only scaled.
Picture develop(Picture picture, const Development& development);

}  // namespace balmer::image
