#include "materials.hpp"
#include "placement.hpp"
#include "sections.hpp"
#include "shapes.hpp"

namespace balmer::import::scene_file {
namespace {

struct NamedGroup {
    Id<model::Group> id;
    /// A copy that faces the other way, made when an instance first asks for it.
    Id<model::Group> flipped_id;
    Extent extent;
};

using Groups = std::unordered_map<std::string, NamedGroup>;

std::string read_label(const Fields& fields, std::string_view key, const std::string& otherwise) {
    const Value* label = fields.find(key);
    if (label == nullptr) return otherwise;
    if (label->text().empty()) label->must_be("a name of at least one letter");
    return label->text();
}

/// `number` counts the objects of its list from 1.
void read_object(const Value& table, std::size_t number, std::vector<model::Object>& objects,
                 Extent& extent, Context& context) {
    static const Words shared_keys = with_placement_keys(
        {"shape", "material", "name", "asset", "visible", "holdout", "shadow_catcher"});
    const auto& type = type_of(table, "shape", "shape", shape_types(), shared_keys);
    const Fields fields(table, type.keys, shared_keys);
    const Value* named = fields.find("material");
    const model::MaterialId given =
        named != nullptr ? read_material(*named, context) : model::MaterialId{};
    const Body body = type.read(fields, context);
    const Placement placement(table, fields, body.extent, body.pivot, context.up());
    extent.add(transformed(body.extent, placement.at_start()));
    const Visibility visibility = read_visibility(fields);
    const std::string name =
        read_label(fields, "name", std::string(type.name) + "_" + std::to_string(number));

    for (const Part& part : body.parts) {
        model::MaterialId material = given ? given : part.material;
        if (!material) material = default_material(context);
        check_can_wear(part.shape, context.scene.materials[material.index],
                       fields.culprit({"material", "shape"}));
        objects.push_back({part.shape,
                           with_flux_share(material, part.flux_share, context),
                           placement.motion(part.body_from_part),
                           fields.boolean("flip", false) != part.flipped,
                           {},
                           table.where,
                           visibility,
                           name,
                           read_label(fields, "asset", {})});
    }
}

NamedGroup read_named_group(const Value& table, Context& context) {
    const Fields fields(table, {"objects"});
    model::Group group{.name = table.key};
    Extent extent;
    std::size_t count = 0;
    for (const Value& object : tables_in(fields, "objects")) {
        read_object(object, ++count, group.objects, extent, context);
    }
    if (group.objects.empty()) table.fail("the group \"" + table.key + "\" has no objects");
    return {.id = append(context.scene.groups, std::move(group)), .extent = extent};
}

Id<model::Group> flipped(NamedGroup& group, model::Scene& scene) {
    if (!group.flipped_id) {
        model::Group copy = scene.groups[group.id.index];
        for (model::Object& object : copy.objects) object.flipped = !object.flipped;
        group.flipped_id = append(scene.groups, std::move(copy));
    }
    return group.flipped_id;
}

model::Instance read_instance(const Value& table, Groups& groups, Context& context) {
    static const Words keys = with_placement_keys({"group", "name", "asset"});
    const Fields fields(table, keys);
    NamedGroup& group = find_defined(groups, fields.at("group"), "group");
    return {fields.boolean("flip", false) ? flipped(group, context.scene) : group.id,
            Placement(table, fields, group.extent, {}, context.up()).motion({}), table.where,
            read_label(fields, "name", {}), read_label(fields, "asset", {})};
}

}  // namespace

Visibility read_visibility(const Fields& fields, Visibility visibility) {
    static const std::vector<Choice<RayKinds>> kinds{{"camera", rays::camera},
                                                     {"shadow", rays::shadow},
                                                     {"diffuse", rays::diffuse},
                                                     {"glossy", rays::glossy},
                                                     {"transmission", rays::transmission},
                                                     {"volume", rays::volume}};
    if (const Value* table = fields.find("visible")) {
        if (!table->is_table()) table->must_be("a table such as { camera = false }");
        Words keys;
        for (const auto& kind : kinds) keys.push_back(kind.name);
        const Fields given(*table, keys);
        for (const auto& [name, kind] : kinds)
            visibility.hidden_from |= given.boolean(name, true) ? 0 : kind;
    }
    const bool is_holdout = fields.boolean("holdout", false);
    if (is_holdout) visibility.matte = Matte::holdout;
    if (!fields.boolean("shadow_catcher", false)) return visibility;
    if (is_holdout) {
        fields.fail({"holdout", "shadow_catcher"},
                    R"(an object cannot be both a "holdout" and a "shadow_catcher")");
    }
    visibility.matte = Matte::shadow_catcher;
    return visibility;
}

void read_objects(const Fields& document, Context& context) {
    Extent extent;
    std::size_t count = 0;
    for (const Value& table : tables_in(document, "objects")) {
        read_object(table, ++count, context.scene.objects, extent, context);
    }
    Groups groups;
    if (const Value* tables = document.find("groups")) {
        for (const Value& table : tables->entries())
            groups[table.key] = read_named_group(table, context);
    }
    for (const Value& table : tables_in(document, "instances")) {
        context.scene.instances.push_back(read_instance(table, groups, context));
    }
}

}  // namespace balmer::import::scene_file
