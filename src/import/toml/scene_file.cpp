#include "scene_file.hpp"

#include <set>

#include <fmt/core.h>

#include "document.hpp"
#include "materials.hpp"
#include "sections.hpp"

namespace balmer::import::scene_file {
namespace {

const Words sections{"up",     "camera",    "film",   "render",     "materials", "objects",
                     "groups", "instances", "lights", "luminaires", "study",     "sensors"};

Transformd read_upright(const Value* up) {
    static const std::vector<Choice<Transformd>> axes{{"z", {}},
                                                      {"y", {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}}};
    return up != nullptr ? row_named(*up, "up axis", axes).meaning : Transformd{};
}

void read_settings(const Fields& document, model::Scene& scene) {
    if (const Value* film = document.find("film")) read_film(*film, scene.film);
    if (const Value* render = document.find("render")) read_render(*render, scene.render);
}

void remove_repeats(std::vector<std::filesystem::path>& files) {
    std::set<std::filesystem::path> seen;
    std::erase_if(files, [&](const auto& file) { return !seen.insert(file).second; });
}

}  // namespace

std::span<const Value> tables_in(const Fields& fields, std::string_view key) {
    const Value* list = fields.find(key);
    if (list == nullptr) return {};
    if (!list->is_list()) list->must_be(fmt::format("a list, in double brackets: [[{}]]", key));
    return list->items();
}

model::Scene read(const std::filesystem::path& file, std::span<const std::string> overrides) {
    Value root = parse_document(file);
    for (const std::string& assignment : overrides) apply_override(root, assignment);
    NamedFiles files{file.parent_path()};
    root.share(files);
    const Fields document(root, sections);

    Context context{.folder = file.parent_path(), .upright = read_upright(document.find("up"))};
    model::Scene& scene = context.scene;
    scene.input_files.push_back(file);
    if (const Value* camera = document.find("camera")) {
        scene.camera = read_camera(*camera, context.up());
    }
    read_settings(document, scene);
    if (const Value* materials = document.find("materials")) read_materials(*materials, context);
    read_objects(document, context);
    for (const Value& light : tables_in(document, "lights")) {
        scene.lights.push_back(read_light(light, context));
    }
    read_luminaires(document, context);
    read_study(document, context);
    std::ranges::copy(files.found, std::back_inserter(scene.input_files));
    remove_repeats(scene.input_files);
    return std::move(context.scene);
}

void override_settings(model::Scene& scene, std::span<const std::string> overrides) {
    Value root;
    for (const std::string& assignment : overrides) {
        apply_override(root, assignment);
        const Value& newest = root.entries().back();
        if (newest.key != "film" && newest.key != "render") {
            newest.fail("only film.* and render.* can be set in a scene that is not TOML");
        }
    }
    NamedFiles files{scene.input_files.front().parent_path()};
    root.share(files);
    read_settings(Fields(root, sections), scene);
    std::ranges::copy(files.found, std::back_inserter(scene.input_files));
}

}  // namespace balmer::import::scene_file
