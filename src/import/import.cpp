#include "balmer/import/import.hpp"

#include <array>
#include <fstream>

#include "balmer/import/course.hpp"
#include "balmer/import/gltf.hpp"
#include "balmer/import/mesh.hpp"
#include "balmer/import/mitsuba.hpp"
#include "balmer/import/pbrt.hpp"
#include "balmer/import/radiance.hpp"
#include "balmer/import/scene_document.hpp"
#include "balmer/support/files.hpp"

#include "toml/scene_file.hpp"

namespace balmer::import {
namespace {

namespace fs = std::filesystem;

bool ends_in(const fs::path& file, std::string_view extension) {
    return extension_of(extension_of(file) == ".gz" ? file.stem() : file) == extension;
}

struct Format {
    bool (*claims)(const fs::path&);
    scene_file::ForeignReader read;
    bool takes_several_files = false, takes_definitions = false, takes_camera = false;
};

/// The last goes by a file's contents, whatever its name.
const std::array formats{
    Format{[](const fs::path& file) { return ends_in(file, ".pbrt"); },
           [](const Source& source, model::Scene start) {
               return read_pbrt(source.files.front(), std::move(start));
           }},
    Format{[](const fs::path& file) { return ends_in(file, ".obj") || ends_in(file, ".ply"); },
           [](const Source& source, model::Scene start) {
               return read_mesh_scene(source.files.front(), std::move(start));
           }},
    Format{.claims =
               [](const fs::path& file) {
                   return extension_of(file) == ".gltf" || extension_of(file) == ".glb";
               },
           .read =
               [](const Source& source, model::Scene start) {
                   const GltfOptions options{start.animation.frames_per_second, source.camera};
                   return read_gltf(source.files.front(), options, std::move(start));
               },
           .takes_camera = true},
    Format{.claims = [](const fs::path& file) { return extension_of(file) == ".xml"; },
           .read =
               [](const Source& source, model::Scene start) {
                   return read_mitsuba(source.files.front(), source.definitions, std::move(start));
               },
           .takes_definitions = true},
    Format{.claims = is_radiance,
           .read = [](const Source& source,
                      model::Scene start) { return read_radiance(source.files, std::move(start)); },
           .takes_several_files = true},
    Format{[](const fs::path& file) { return extension_of(file) != ".toml" && is_course(file); },
           [](const Source& source, model::Scene start) {
               return read_course(source.files.front(), std::move(start));
           }},
};

const Format* format_of(const fs::path& file) {
    const auto* found = std::ranges::find_if(formats, [&](auto& row) { return row.claims(file); });
    return found != formats.end() ? found : nullptr;
}

void check_choices(const Source& source, const Format& format) {
    const auto refuse = [&](const char* cause) {
        throw InputError(whole_file(source.files.front()), cause);
    };
    if (source.files.size() > 1 && !format.takes_several_files)
        refuse("only Radiance files can be read together; join others with [[imports]] in TOML");
    if (!source.definitions.empty() && !format.takes_definitions)
        refuse("only a Mitsuba scene has parameters to define");
    if (!source.camera.empty() && !format.takes_camera)
        refuse("only a glTF file has cameras to choose from");
}

model::Scene read_foreign(const Source& source, model::Scene start) {
    const fs::path& file = source.files.front();
    const Format* format = format_of(file);
    if (format == nullptr) {
        // Any name may be a course scene's, so the trouble may be that it cannot be read.
        if (!std::ifstream(file)) read_file(file);
        throw InputError(whole_file(file),
                         extension_of(file) == ".toml"
                             ? "a TOML scene cannot be imported"
                             : "a scene's name must end in .toml, .gltf, .glb, .obj, .ply, .pbrt, "
                               ".xml or .rad, unless it is a course scene, with lines such as "
                               "\"sphere: 0 0 2 1\"");
    }
    check_choices(source, *format);
    return format->read(source, std::move(start));
}

}  // namespace

bool is_scene(const fs::path& file) {
    return extension_of(file) == ".toml" || format_of(file) != nullptr;
}

bool has_phong_terms(const fs::path& file) { return format_of(file) == &formats.back(); }

bool takes_several_files(const fs::path& first) {
    const Format* format = format_of(first);
    return format != nullptr && format->takes_several_files;
}

model::Scene survey_scene(const Source& source, std::span<const std::string> overrides) {
    if (extension_of(source.files.front()) == ".toml") {
        check_choices(source, {});
        return scene_file::read(source.files.front(), overrides, read_foreign);
    }
    return scene_file::read_overridden(source, overrides, read_foreign);
}

SceneDocument open_document(const fs::path& file, std::span<const std::string> overrides) {
    if (extension_of(file) == ".toml") return {file, overrides, read_foreign};
    throw InputError(whole_file(file),
                     "only a TOML scene can be changed; name this under [[imports]] in one");
}

void refuse_missing_files(const model::Scene& scene) {
    if (!scene.missing_files.empty()) throw InputError(scene.missing_files.front().error);
}

model::Scene read_scene(const fs::path& file, std::span<const std::string> overrides) {
    model::Scene scene = survey_scene({{file}}, overrides);
    refuse_missing_files(scene);
    return scene;
}

}  // namespace balmer::import
