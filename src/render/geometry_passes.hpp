#pragma once

#include "balmer/accel/accelerator.hpp"
#include "balmer/film/passes.hpp"
#include "balmer/image/picture.hpp"
#include "balmer/prepare/prepared_scene.hpp"

namespace balmer {

/// Those of Z, P, uv and motion that are wanted. A blend of two surfaces' values would belong to
/// neither, so each pixel takes one ray: through its centre and the lens's, at mid-shutter.
std::vector<image::Layer> geometry_layers(const PreparedScene& prepared,
                                          const Accelerator& accelerator, const Passes& passes);

}  // namespace balmer
