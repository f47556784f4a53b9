#pragma once

#include <filesystem>

#include "balmer/model/scene.hpp"

// The keyword format of the ray-tracing course CSCI 5607.

namespace balmer::import {

/// Goes by what the file starts with, as the format has no extension of its own.
bool is_course(const std::filesystem::path& file);

/// The scene gets both the file's Phong terms and physical materials and lights that resemble them.
/// Throws `InputError`.
model::Scene read_course(const std::filesystem::path& file, model::Scene start = {});

/// The name that the scene gives its picture, without reading the rest.
std::filesystem::path output_of_course(const std::filesystem::path& file);

}  // namespace balmer::import
