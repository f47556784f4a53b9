#pragma once

#include <filesystem>

#include "balmer/render/identity.hpp"

#include "arguments.hpp"

namespace balmer::cli {

/// What one merge makes of a frame's parts.
struct Product {
    /// Names the parts' files, with this extension. The command writes them through `option`.
    std::string kind, extension, option;
    /// An option of `merge` and its file, which may hold a frame token.
    std::vector<std::pair<std::string, std::filesystem::path>> outputs;
};

/// A render or a study that has passed every check that can be made before it starts.
struct FarmWork {
    std::string command;
    /// The options that every part takes, and then the scene's files.
    std::vector<std::string> words;
    std::string scene_hash;
    /// A still or a study has one, with no number.
    std::vector<std::optional<int>> frames;
    std::uint32_t part_count = 1;
    std::vector<Product> products;

    /// Differs between jobs whose parts or results differ.
    std::string key;
};

/// Those of `render` or `measure` that a farm does not set itself.
boost::program_options::options_description options_to_farm(std::string_view command);

/// Loads the scene, and throws whatever the parts or the merges would throw at their start.
FarmWork check_work(std::string_view command, const Arguments& arguments, std::uint32_t part_count);

std::filesystem::path name_for(const std::filesystem::path& pattern, std::optional<int> frame);

}  // namespace balmer::cli
