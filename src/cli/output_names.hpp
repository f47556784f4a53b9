#pragma once

#include <filesystem>
#include <span>

#include "balmer/model/scene.hpp"

#include "arguments.hpp"

namespace balmer::cli {

/// Throws `OutputError` if an output is a file that the scene reads.
void refuse_to_replace_inputs(std::span<const std::filesystem::path> outputs,
                              const model::Scene& scene);

/// The same for the command's own files.
void refuse_to_replace_arguments(const std::filesystem::path& output, const Arguments& arguments);

/// Where a stopped job puts what it has: NAME.partial.EXT.
std::filesystem::path partial_name_of(std::filesystem::path output);
void remove_partials_of(std::span<const std::filesystem::path> outputs);

}  // namespace balmer::cli
