#pragma once

#include "balmer/film/film.hpp"

namespace balmer {

/// The relative error of the mean of two independent films of one region: the root mean square over
/// pixels and channels, each against the brightness round the pixel, without the worst thousandth.
double relative_noise(const Film& first, const Film& second);

/// An estimate, from two independent films, of the variance of the luminance of their mean.
image::Layer variance_layer(const Film& first, const Film& second);

/// Noise hardly shows in what is far darker than the rest, so this is added to a brightness that
/// noise is judged against. There must be some levels.
double darkness_floor(std::vector<double> levels);

/// What each pixel's noise is to be judged against. Never zero.
std::vector<float> brightness_round_pixels(const Film& film);

}  // namespace balmer
