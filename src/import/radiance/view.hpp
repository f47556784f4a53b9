#pragma once

#include <filesystem>

#include "balmer/model/scene.hpp"

namespace balmer::import::radiance {

/// Sets the camera and the frame's shape from a view file. A later option replaces an earlier one.
void read_view(const std::filesystem::path& file, model::Scene& scene);

}  // namespace balmer::import::radiance
