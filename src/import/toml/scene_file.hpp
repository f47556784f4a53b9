#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "balmer/model/scene.hpp"

namespace balmer::import::scene_file {

/// Reads our own format, after editing the document by each "key.path=value" of `overrides`.
model::Scene read(const std::filesystem::path& file, std::span<const std::string> overrides);

/// Applies `film.*` and `render.*` overrides to a scene of another format, and refuses the rest.
void override_settings(model::Scene& scene, std::span<const std::string> overrides);

}  // namespace balmer::import::scene_file
