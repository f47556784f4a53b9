#pragma once

#include "balmer/model/scene.hpp"
#include "balmer/prepare/decoded_pictures.hpp"

namespace balmer::cli {

/// One automatic exposure for all of an animation, so that it neither flickers nor undoes a fade:
/// that of the brightest of its first, middle and last frames. It leaves the scene at any frame.
std::optional<double> meter_animation(model::Scene& scene, DecodedPictures& pictures);

}  // namespace balmer::cli
