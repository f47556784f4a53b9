#pragma once

#include "balmer/film/film.hpp"

namespace balmer {

/// The relative error of the mean of two independent films of one region: the root mean square over
/// pixels and channels, each against the brightness round the pixel, without the worst thousandth.
double relative_noise(const Film& first, const Film& second);

/// What is added to a pixel's brightness before its noise is judged against it, since noise hardly
/// shows in what is far darker than the rest.
float darkness_floor(const std::vector<float>& levels);

}  // namespace balmer
