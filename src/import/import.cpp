#include "balmer/import/import.hpp"

#include "balmer/import/pbrt.hpp"
#include "balmer/import/radiance.hpp"
#include "balmer/support/files.hpp"

#include "toml/scene_file.hpp"

namespace balmer::import {

bool is_scene(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".toml" || extension == ".pbrt" || is_radiance(file) ||
           (extension == ".gz" && extension_of(file.stem()) == ".pbrt");
}

model::Scene read_scene(const std::filesystem::path& file, std::span<const std::string> overrides) {
    if (!is_scene(file)) {
        throw InputError(whole_file(file),
                         "a scene's name must end in .toml, .rad, .pbrt or .pbrt.gz");
    }
    if (extension_of(file) == ".toml") return scene_file::read(file, overrides);
    model::Scene scene = is_radiance(file) ? read_radiance({&file, 1}) : read_pbrt(file);
    if (!scene.missing_files.empty()) throw scene.missing_files.front().error;
    scene_file::override_settings(scene, overrides);
    return scene;
}

}  // namespace balmer::import
