#pragma once

#include <filesystem>

#include "balmer/model/scene.hpp"

namespace balmer::import {

/// Reads pbrt-v4's scene format. Whatever would change the picture and has no match in the model is
/// an `InputError`.
model::Scene read_pbrt(const std::filesystem::path& file);

}  // namespace balmer::import
