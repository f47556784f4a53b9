#pragma once

#include <string>

#include "balmer/prepare/camera_view.hpp"
#include "balmer/preview/orbit.hpp"

namespace balmer::preview {

/// The `[camera]` table that gives the orbit's view. Comments give the same for `--set`, and name
/// whatever an imported camera has that TOML cannot say.
std::string camera_text(const Orbit& orbit, const CameraView& view);

}  // namespace balmer::preview
