#pragma once

#include <filesystem>
#include <span>

#include "balmer/model/scene.hpp"

namespace balmer::import {

/// A scene (.rad, .mat, .sky), a view (.vf) or sensor points (.pts, or a .txt that starts with a
/// position and a unit direction).
bool is_radiance(const std::filesystem::path& file);

/// Reads the files as one scene, as oconv would, but runs no command. Whatever would change the
/// light and has no match in the model is an `InputError`. They are added to `scene`.
model::Scene read_radiance(std::span<const std::filesystem::path> files, model::Scene scene = {});

}  // namespace balmer::import
