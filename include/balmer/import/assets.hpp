#pragma once

#include <filesystem>
#include <string_view>

#include "balmer/model/scene.hpp"
#include "balmer/support/files.hpp"

namespace balmer::import {

struct Asset {
    std::filesystem::path path;
    bool is_missing = false;
};

/// Looks for a picture or a mesh, and lists it among the scene's input files or its missing ones.
/// A missing picture keeps its place in a texture, and a missing mesh is left out.
inline Asset find_asset(std::string_view name, const std::filesystem::path& folder,
                        const SourceLocation& where, model::Scene& scene) {
    try {
        return {scene.input_files.emplace_back(find_input(name, folder, where))};
    } catch (const InputError& error) {
        scene.missing_files.push_back({input_path(name, folder), error});
        return {scene.missing_files.back().path, true};
    }
}

}  // namespace balmer::import
