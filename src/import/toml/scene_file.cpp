#include "scene_file.hpp"

#include <set>

#include <fmt/core.h>

#include "balmer/model/staging.hpp"
#include "balmer/support/files.hpp"

#include "document.hpp"
#include "materials.hpp"
#include "sections.hpp"

namespace balmer::import::scene_file {
namespace {

const Words sections{"up",      "camera",  "film",      "render",   "materials",
                     "objects", "groups",  "instances", "lights",   "luminaires",
                     "study",   "sensors", "imports",   "animation"};

void remove_repeats(std::vector<std::filesystem::path>& files) {
    std::set<std::filesystem::path> seen;
    std::erase_if(files, [&](const auto& file) { return !seen.insert(file).second; });
}

void read_animation(const Value& root, model::Animation& animation) {
    const Value* table = find_entry(root, "animation");
    if (table == nullptr) return;
    const Fields fields(*table, {"fps", "shutter"});
    animation.frames_per_second = fields.number("fps", {0.01, 10000}, animation.frames_per_second);
    if (const Value* shutter = fields.find("shutter")) animation.shutter = read_shutter(*shutter);
}

/// Adds a whole document to the context's scene, whose first input file it stands for.
model::Scene read_document(Value& root, Context context, ForeignReader read_foreign) {
    model::Scene& scene = context.scene;
    context.folder = scene.input_files.front().parent_path();
    NamedFiles files{context.folder};
    root.share(files);
    const Fields document(root, sections);
    scene.up = read_up(document, scene.up);
    context.upright = model::upright_for(scene.up);

    read_animation(root, scene.animation);
    if (const Value* camera = document.find("camera")) {
        const model::MediumId air = scene.camera.value_or(model::Camera{}).medium;
        read_camera(*camera, scene);
        scene.camera->medium = air;
    }
    if (const Value* materials = document.find("materials")) read_materials(*materials, context);
    read_imports(document, read_foreign, context);
    if (const Value* film = document.find("film")) read_film(*film, scene.film);
    if (const Value* render = document.find("render")) read_render(*render, scene.render);
    read_objects(document, context);
    for (const Value& light : tables_in(document, "lights")) read_light(light, context);
    read_luminaires(document, context);
    read_study(document, context);
    if (scene.camera && scene.animation.shutter) {
        scene.camera->shutter_open = scene.animation.shutter->x;
        scene.camera->shutter_close = scene.animation.shutter->y;
    }
    model::go_to_frame(scene, 0);
    scene.animation.span = model::span_of(scene);
    scene.input_files.append_range(files.found);
    remove_repeats(scene.input_files);
    return std::move(context.scene);
}

}  // namespace

Vec3d read_up(const Fields& fields, Vec3d otherwise) {
    static const std::vector<Choice<Vec3d>> axes{{"z", {0, 0, 1}}, {"y", {0, 1, 0}}};
    const Value* up = fields.find("up");
    return up != nullptr ? row_named(*up, "up axis", axes).meaning : otherwise;
}

std::span<const Value> tables_in(const Fields& fields, std::string_view key) {
    const Value* list = fields.find(key);
    if (list == nullptr) return {};
    if (!list->is_list()) list->must_be(fmt::format("a list, in double brackets: [[{}]]", key));
    return list->items();
}

model::Scene read(const std::filesystem::path& file, std::span<const std::string> overrides,
                  ForeignReader read_foreign) {
    Value root = parse_document(read_text(file), file);
    for (const std::string& assignment : overrides) apply_override(root, assignment);
    return read(root, file, read_foreign);
}

model::Scene read(Value& root, const std::filesystem::path& file, ForeignReader read_foreign) {
    return read_document(root, {.scene = {.states_metres = true, .input_files = {file}}},
                         read_foreign);
}

model::Scene read_overridden(const Source& source, std::span<const std::string> overrides,
                             ForeignReader read_foreign) {
    static const std::set<std::string> settable{"film",   "render",  "up",    "camera",
                                                "lights", "sensors", "study", "animation"};
    Value root;
    for (const std::string& assignment : overrides) {
        apply_override(root, assignment);
        const Value& newest = root.entries().back();
        if (!settable.contains(newest.key)) {
            newest.fail(
                "only film, render, up, camera, lights, sensors, study and animation can be set in "
                "a scene that is not TOML; for more, name it under [[imports]] in a TOML scene");
        }
    }
    model::Scene start;
    read_animation(root, start.animation);
    return read_document(root, {.scene = read_foreign(source, std::move(start))}, nullptr);
}

}  // namespace balmer::import::scene_file
