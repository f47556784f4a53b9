#pragma once

#include <functional>

#include "balmer/model/scene.hpp"

#include "arguments.hpp"

namespace balmer::cli {

// Each takes the words after its name, and throws if it fails.
void run_render(Words words);
void run_measure(Words words);
void run_info(Words words);
void run_develop(Words words);

/// Reads the scene with its `--set` options, and prints its warnings.
model::Scene load_scene(const Arguments& arguments);

/// Throws `OutputError` if an output is a file that the scene reads.
void refuse_to_replace_inputs(std::span<const std::filesystem::path> outputs,
                              const model::Scene& scene);

/// Runs `work` on as many threads as `--threads` says.
void with_threads(const Arguments& arguments, const std::function<void()>& work);

void warn(std::string_view message);

}  // namespace balmer::cli
