#pragma once

#include "balmer/film/film.hpp"

namespace balmer {

/// The relative error of the mean of two independent films of one region: the root mean square over
/// pixels and channels, each against the brightness round the pixel, without the worst thousandth.
double relative_noise(const Film& first, const Film& second);

/// The mean square by which a tile differs from its part of the frame, over the square of their
/// brightness. Zero if both are black.
double relative_change(const Film& frame, const Film& tile);

}  // namespace balmer
