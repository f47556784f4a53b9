#pragma once

#include <cstdint>
#include <vector>

#include "balmer/math/vector.hpp"

namespace balmer::image {

/// 8-bit sRGB.
using DisplayColour = Vec3<std::uint8_t>;

/// From dark blue at 0 through purple, red and orange to pale yellow at 1, holding the ends beyond.
/// Lightness rises all the way, so the order survives a grey print and colour blindness.
DisplayColour false_colour(double position);

/// Maps values to positions from 0 to 1. `highest` is above `lowest`, which on a logarithmic scale
/// is above 0.
struct ColourScale {
    double lowest = 0, highest = 1;
    bool is_logarithmic = false;

    /// Clamped to the scale.
    double position(double value) const;
    DisplayColour colour(double value) const { return false_colour(position(value)); }

    /// Up to 11 round values within the scale, rising, for a legend and for contours.
    std::vector<double> ticks() const;
};

/// A scale with round ends that takes in both values, which may be equal or zero. A logarithmic one
/// spans at most six decades.
ColourScale scale_covering(double least, double most, bool is_logarithmic);

}  // namespace balmer::image
