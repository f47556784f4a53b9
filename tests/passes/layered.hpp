#pragma once

#include "balmer/film/passes.hpp"

#include "transport/estimate.hpp"

namespace balmer::test {

image::Picture layered(const Text& scene, const Passes& passes, const Settings& settings = {});

/// By its name in a file, such as "N.X".
const std::vector<float>& channel(const image::Picture& picture, std::string_view name);

/// The picture with a colour layer in place of its pixels.
image::Picture showing(image::Picture picture, const Text& layer);

double mean_of(const std::vector<float>& values);

inline const Text ground = "shape = 'plane'";
inline const Text white_sky = light("type = 'uniform', luminance = 1");

/// A level square about the z axis.
Text card(double height, double side);

}  // namespace balmer::test
