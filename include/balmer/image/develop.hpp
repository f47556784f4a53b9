#pragma once

#include <optional>

#include "balmer/image/picture.hpp"
#include "balmer/math/transform.hpp"

namespace balmer::image {

struct Development {
    /// The luminance that becomes RGB (1, 1, 1), in cd/m². Without one the picture's own exposure
    /// holds, or an automatic one if it has none and is tone-mapped.
    std::optional<double> white_luminance;
    /// Each doubles the brightness.
    double stops = 0;
    bool tone_maps = false;
};

Matrix44 matrix_of(const Transformd& transform);

/// Notes in the header the map of CIE XYZ that the picture's light has been through.
void record_white_balance(Picture& picture, const Transformd& balance);

/// Undoes the recorded white balance, and applies this one.
void rebalance(Picture& picture, const Transformd& balance);

/// A picture that is tone-mapped already is only scaled.
Picture develop(Picture picture, const Development& development);

}  // namespace balmer::image
