#pragma once

#include "balmer/model/scene.hpp"

#include "arguments.hpp"

namespace balmer::cli {

// Each takes the words after its name, and throws if it fails.
void run_render(Words words);
void run_info(Words words);

/// Reads the scene with its `--set` options, and prints its warnings.
model::Scene load_scene(const Arguments& arguments);

void warn(std::string_view message);

}  // namespace balmer::cli
