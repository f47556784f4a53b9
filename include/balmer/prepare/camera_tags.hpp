#pragma once

#include "balmer/image/picture.hpp"
#include "balmer/prepare/prepared_scene.hpp"

namespace balmer {

/// OpenEXR's standard attributes for the camera, as it stands in the middle of the shutter.
std::map<std::string, image::Attribute> camera_tags(const PreparedScene& prepared);

}  // namespace balmer
