#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "balmer/model/scene.hpp"

namespace balmer::import {

/// Reads Mitsuba 3's XML format. Each of `definitions` is "name=value", as with Mitsuba's -D, and
/// is a `UsageError` if it is malformed or the scene has no use for it. The scene is added to
/// `start`. Throws `InputError`.
model::Scene read_mitsuba(const std::filesystem::path& file,
                          std::span<const std::string> definitions = {}, model::Scene start = {});

}  // namespace balmer::import
