#pragma once

#include <filesystem>

#include "balmer/model/scene.hpp"

namespace balmer::import {

/// Reads pbrt-v4's scene format. Whatever would change the picture and has no match in the model is
/// an `InputError`. It is added to `start`.
model::Scene read_pbrt(const std::filesystem::path& file, model::Scene start = {});

}  // namespace balmer::import
