#include "balmer/import/import.hpp"

#include "balmer/import/pbrt.hpp"
#include "balmer/support/files.hpp"

#include "toml/scene_file.hpp"

namespace balmer::import {

model::Scene read_scene(const std::filesystem::path& file, std::span<const std::string> overrides) {
    const std::string extension = extension_of(file);
    if (extension == ".toml") return scene_file::read(file, overrides);
    if (extension == ".pbrt" || (extension == ".gz" && extension_of(file.stem()) == ".pbrt")) {
        model::Scene scene = read_pbrt(file);
        scene_file::override_settings(scene, overrides);
        return scene;
    }
    throw InputError(whole_file(file), "a scene's name must end in .toml, .pbrt or .pbrt.gz");
}

}  // namespace balmer::import
