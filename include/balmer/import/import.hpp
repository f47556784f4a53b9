#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "balmer/model/scene.hpp"

namespace balmer::import {

/// A scene's files, and how to read them.
struct Source {
    /// Only a Radiance scene may have several.
    std::vector<std::filesystem::path> files;
    /// Mitsuba's parameters, each as "name=value".
    std::vector<std::string> definitions;
    /// Which of a glTF file's cameras to use, if not the first.
    std::string camera;
};

// These go by the extension or, for a course scene, by how the file starts.
bool is_scene(const std::filesystem::path& file);
bool has_phong_terms(const std::filesystem::path& file);
bool takes_several_files(const std::filesystem::path& first);

/// Reads a scene in the format that its extension names, then applies each "key.path=value" of
/// `overrides`. Throws `InputError`, or `UsageError` for a malformed override. Pictures and meshes
/// that are missing are only listed.
model::Scene survey_scene(const Source& source, std::span<const std::string> overrides = {});

/// Throws an `InputError` if the scene lists a missing file.
void refuse_missing_files(const model::Scene& scene);

/// Both of those.
model::Scene read_scene(const std::filesystem::path& file,
                        std::span<const std::string> overrides = {});

}  // namespace balmer::import
