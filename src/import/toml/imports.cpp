#include <set>

#include <fmt/core.h>

#include "balmer/model/extent.hpp"
#include "balmer/model/placing.hpp"
#include "balmer/model/staging.hpp"
#include "balmer/support/files.hpp"

#include "keyframes.hpp"
#include "materials.hpp"
#include "placement.hpp"
#include "sections.hpp"
#include "selection.hpp"

namespace balmer::import::scene_file {
namespace {

/// Exchanges what is referred to by number.
void swap_numbered(model::Scene& a, model::Scene& b) {
    a.textures.swap(b.textures);
    a.materials.swap(b.materials);
    a.media.swap(b.media);
    a.groups.swap(b.groups);
}

std::span<const Value> one_or_many(const Value& value) {
    return value.is_list() ? value.items() : std::span(&value, 1);
}

Source read_source(const Fields& fields, const Context& context) {
    Source source;
    const Value& names = fields.one_of({"file", "files"});
    for (const Value& name : one_or_many(names))
        source.files.push_back(find_input(name.text(), context.folder, name.where));
    if (source.files.empty()) names.must_be("a list of at least one file");
    if (const Value* camera = fields.find("camera")) source.camera = camera->text();
    if (const Value* table = fields.find("define")) {
        for (const Value& entry : table->entries()) {
            source.definitions.push_back(
                entry.is_number()    ? fmt::format("{}={}", entry.key, entry.number({-1e30, 1e30}))
                : entry.is_boolean() ? fmt::format("{}={}", entry.key, entry.boolean())
                                     : fmt::format("{}={}", entry.key, entry.text()));
        }
    }
    return source;
}

Transformd read_import_pose(const Fields& fields, Vec3d own_up, const Transformd& upright) {
    static const std::vector<Choice<double>> units{
        {"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}};
    const Value* unit = fields.find("unit");
    const double scale = fields.number("scale", {1e-9, 1e9}, 1) *
                         (unit != nullptr ? row_named(*unit, "unit", units).meaning : 1);
    return translation(fields.triple("translate", {})) * read_rotate(fields, upright.z) *
           scaling({scale, scale, scale}) * upright *
           inverse(model::upright_for(read_up(fields, own_up)));
}

/// A drawing in millimetres would otherwise give figures a million times too small, and no error.
void warn_of_millimetres(const Fields& fields, model::Scene& imported) {
    if (imported.states_metres || fields.find("unit") != nullptr || fields.find("scale") != nullptr)
        return;
    const model::Extent extent = model::extent_of(imported);
    if (extent.empty()) return;
    const double height = dot(extent.size(), read_up(fields, imported.up));
    if (height <= 1000) return;
    imported.warnings.push_back(fmt::format(
        R"({}: this import is {:.4g} km high; give unit = "mm", or "m" if that is meant)",
        to_string(fields.where()), height / 1000));
}

/// Puts what has been read where the import's keys say, at every time.
void place_import(const Value& table, const Words& keys, model::FirstOwn first,
                  model::Scene& imported, const Transformd& upright) {
    const auto pose = [upright, up = imported.up](const Fields& fields) {
        return read_import_pose(fields, up, upright);
    };
    const Keyframes keyframes(table, {"translate", "rotate", "scale"}, {"unit", "up"});
    if (!keyframes) return model::move_scene(imported, pose(Fields(table, keys)), first);
    const auto has_grid = [](const model::Medium& medium) { return medium.grid != nullptr; };
    if (!imported.luminaires.empty() ||
        std::ranges::any_of(std::span(imported.media).subspan(first.medium), has_grid))
        find_entry(table, "keyframes")
            ->fail("an import with luminaires or density grids cannot move");

    const Transformd start = keyframes.read_at(0, pose);
    model::move_scene(imported, start, first);
    const auto course = keyframes.course(
        [pose, back = inverse(start)](const Fields& now) { return pose(now) * back; });
    for (model::Object& object : imported.objects) object.placement.course = course;
    for (model::Instance& instance : imported.instances) instance.world_from_group.course = course;
    for (model::Light& light : imported.lights) light.world_from_light.course = course;
    if (imported.camera) imported.camera->world_from_camera.course = course;
}

/// It keeps the name of the one that it replaces, for mattes and for later rules.
void give_material(const Selection& selection, model::MaterialId material, const Value& rule,
                   model::Scene& scene) {
    std::map<std::string, model::MaterialId> copies;
    for (model::Object* object : selection.objects()) {
        check_can_wear(object->shape, scene.materials[material.index], rule);
        const std::string name = scene.materials[object->material.index].name;
        model::MaterialId& copy = copies[name];
        if (!copy) {
            copy = append(scene.materials, scene.materials[material.index]);
            scene.materials.back().name = name;
        }
        object->material = copy;
    }
}

class Overrider {
public:
    Overrider(model::Scene& imported, Context& context) : imported_(imported), context_(context) {}

    void apply(const Fields& fields) {
        if (const Value* names = fields.find("remove")) {
            for (const Value& name : one_or_many(*names))
                selector_.remove(selector_.select(name.text(), Names::of_anything, name.where));
        }
        if (const Value* rules = fields.find("materials")) {
            for (const Value& rule : rules->entries()) {
                const model::MaterialId material = material_in(rule);
                give_material(selector_.select(rule.key, Names::of_materials, rule.key_where),
                              material, rule, imported_);
            }
        }
        if (const Value* rules = fields.find("objects")) {
            for (const Value& rule : rules->entries()) change_objects(rule);
        }
        selector_.sweep();
    }

private:
    using Names = Selector::Names;

    model::MaterialId material_in(const Value& value) {
        swap_numbered(imported_, context_.scene);
        const model::MaterialId material = read_material(value, context_);
        swap_numbered(imported_, context_.scene);
        return material;
    }

    void change_objects(const Value& rule) {
        const Fields fields(rule, {"material", "flip", "visible", "holdout", "shadow_catcher"});
        const Selection selection = selector_.select(rule.key, Names::of_anything, rule.key_where);
        if (const Value* material = fields.find("material"))
            give_material(selection, material_in(*material), *material, imported_);
        for (model::Object* object : selection.objects()) {
            object->visibility = read_visibility(fields, object->visibility);
            object->flipped ^= fields.boolean("flip", false);
        }
    }

    model::Scene& imported_;
    Context& context_;
    Selector selector_{imported_};
};

/// A material that was replaced needs neither its pictures nor its library. Preparing the scene
/// reports a missing picture that is still in use.
void forgive_missing_files(model::Scene& imported, std::size_t first_own_material,
                           std::size_t first_new_material) {
    std::set<std::filesystem::path> pictures;
    for (const model::Texture& texture : imported.textures) {
        if (const auto* image = get_if<model::ImageTexture>(&texture.kind))
            pictures.insert(image->file.path);
    }
    const bool keeps_named_material =
        std::ranges::any_of(imported.objects, [&](const model::Object& object) {
            const std::size_t index = object.material.index;
            return index >= first_own_material && index < first_new_material &&
                   !imported.materials[index].name.empty();
        });
    std::erase_if(imported.missing_files, [&](const model::MissingFile& missing) {
        return pictures.contains(missing.path) ||
               (extension_of(missing.path) == ".mtl" && !keeps_named_material);
    });
}

template <class Item>
void move_into(std::vector<Item>& to, std::vector<Item>& from) {
    std::ranges::move(from, std::back_inserter(to));
}

void join(model::Scene& imported, model::Scene& scene) {
    swap_numbered(imported, scene);
    move_into(scene.objects, imported.objects);
    move_into(scene.instances, imported.instances);
    move_into(scene.lights, imported.lights);
    move_into(scene.luminaires, imported.luminaires);
    move_into(scene.study.sensors, imported.study.sensors);
    move_into(scene.input_files, imported.input_files);
    move_into(scene.missing_files, imported.missing_files);
    move_into(scene.warnings, imported.warnings);
    scene.render.invents_coordinates |= imported.render.invents_coordinates;
    scene.is_model |= imported.is_model;
    if (!scene.camera && imported.camera) {
        scene.camera = imported.camera;
        scene.film = imported.film;
    }
    // Formats that name media say only of the camera what fills the open air.
    if (imported.camera && !scene.camera->medium) scene.camera->medium = imported.camera->medium;
}

void read_import(const Value& table, ForeignReader read_foreign, Context& context) {
    static const Words keys{"file",   "files",     "define",  "camera",    "up",
                            "unit",   "scale",     "rotate",  "translate", "lights",
                            "remove", "materials", "objects", "keyframes"};
    const Fields fields(table, keys);
    const Source source = read_source(fields, context);
    const model::FirstOwn first{context.scene.materials.size(), context.scene.media.size()};
    model::Scene imported;
    imported.animation.frames_per_second = context.scene.animation.frames_per_second;
    swap_numbered(imported, context.scene);
    imported = read_foreign(source, std::move(imported));
    if (!fields.boolean("lights", true)) {
        imported.lights.clear();
        imported.luminaires.clear();
    }
    warn_of_millimetres(fields, imported);
    place_import(table, keys, first, imported, context.upright);

    const std::size_t first_new_material = imported.materials.size();
    Overrider(imported, context).apply(fields);
    if (imported.materials.size() > first_new_material || fields.find("remove") != nullptr)
        forgive_missing_files(imported, first.material, first_new_material);
    join(imported, context.scene);
}

}  // namespace

void read_imports(const Fields& document, ForeignReader read_foreign, Context& context) {
    for (const Value& table : tables_in(document, "imports"))
        read_import(table, read_foreign, context);
}

}  // namespace balmer::import::scene_file
