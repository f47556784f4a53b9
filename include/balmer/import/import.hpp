#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "balmer/model/scene.hpp"

namespace balmer::import {

/// By its extension.
bool is_scene(const std::filesystem::path& file);

/// Reads a scene in the format that its extension names, then applies each "key.path=value" of
/// `overrides`. Throws `InputError`, or `UsageError` for a malformed override.
model::Scene read_scene(const std::filesystem::path& file,
                        std::span<const std::string> overrides = {});

}  // namespace balmer::import
