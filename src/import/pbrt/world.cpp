#include "world.hpp"

#include <numbers>

#include <fmt/core.h>

namespace balmer::import::pbrt {
namespace {

using boost::variant2::holds_alternative;

const model::Mesh* mesh_of(const model::Shape& shape) {
    const auto* mesh = boost::variant2::get_if<std::shared_ptr<const model::Mesh>>(&shape);
    return mesh != nullptr ? mesh->get() : nullptr;
}

}  // namespace

Id<AreaLight> World::add_area_light(Statement& statement) {
    AreaLight light = read_area_light(statement, context_);
    if (light.emissive.emission.amount == 0) return {};
    return append(area_lights_, std::move(light));
}

std::vector<model::Object>& World::objects_of(Id<model::Group> group) {
    return group ? context_.scene.groups[group.index].objects : context_.scene.objects;
}

/// A mirroring keeps a mesh's normals on their side, but pbrt turns a still quadric inside out for
/// rays that hit it. Its light samples stay on the outside, and they light the scene.
bool World::is_flipped(const SizedShape& shape, const Attributes& attributes,
                       const SourceLocation& where) {
    const CurrentTransform& transform = attributes.transform;
    const bool inside_out = mesh_of(shape.shape) == nullptr && !transform.moves() &&
                            transform.ends[0].determinant() < 0;
    if (!inside_out) return attributes.reversed;
    const Id<AreaLight> light = attributes.area_light;
    if (!light || area_lights_[light.index].emissive.two_sided) return !attributes.reversed;
    context_.warn(where,
                  "pbrt shows a mirrored quadric glowing on one side and lights the scene from the "
                  "other; here that other side does both");
    return attributes.reversed;
}

void World::add_shape(Statement& statement, const Attributes& attributes) {
    const SourceLocation& where = statement.where;
    const Parameter* alpha = statement.find("alpha", {Type::real, Type::texture});
    SizedShape sized = read_shape(statement, files_);
    if (sized.is_curve && attributes.area_light) refuse(where, "an area light on a curve");
    if (attributes.group && attributes.area_light) {
        context_.warn(where, "an area light inside an object shines here, though not in pbrt");
    }
    const bool flipped = is_flipped(sized, attributes, where);
    std::vector<model::Object>& objects = objects_of(attributes.group);
    pending_.push_back({attributes.group, objects.size(), attributes.material,
                        attributes.area_light, sized.area, sized.patch_count,
                        alpha != nullptr ? std::make_shared<const Parameter>(*alpha) : nullptr});
    model::Motion placement = attributes.transform.motion(where, sized.object_from_shape);
    objects.push_back(
        {std::move(sized.shape), {}, std::move(placement), flipped, attributes.media, where});
    if (statement.kind == "plymesh")
        objects.back().name = std::filesystem::path(statement.string("filename", "")).stem();
}

Id<model::Group> World::group_named(const std::string& name) {
    Id<model::Group>& group = group_names_[name];
    if (!group) {
        group = append(context_.scene.groups, {name});
        group_is_defined_.push_back(false);
    }
    return group;
}

Id<model::Group> World::define_group(const std::string& name, const SourceLocation& where) {
    const Id<model::Group> group = group_named(name);
    if (group_is_defined_[group.index]) {
        throw InputError(where, fmt::format("the object \"{}\" is already defined", name));
    }
    group_is_defined_[group.index] = true;
    return group;
}

void World::add_instance(const std::string& name, model::Motion motion,
                         const SourceLocation& where) {
    context_.scene.instances.push_back({group_named(name), std::move(motion), where});
}

void World::check_instances() const {
    const std::vector<model::Group>& groups = context_.scene.groups;
    for (const model::Instance& instance : context_.scene.instances) {
        if (group_is_defined_[instance.group.index]) continue;
        std::vector<std::string> names;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (group_is_defined_[i]) names.push_back(groups[i].name);
        }
        throw InputError(instance.where,
                         unknown_word("object", groups[instance.group.index].name, names));
    }
}

model::MaterialId World::glowing(const model::Object& object, const Pending& pending) {
    const AreaLight& light = area_lights_[pending.area_light.index];
    model::Unit unit = model::Unit::luminance;
    double amount = light.emissive.emission.amount;
    const model::Mesh* mesh = mesh_of(object.shape);
    if (light.power && mesh != nullptr) {
        unit = model::Unit::lumens;
        const std::size_t faces =
            pending.patch_count > 0 ? pending.patch_count : mesh->triangles.size();
        amount *= *light.power * static_cast<double>(faces);
        if (faces > 1) {
            context_.warn(object.where,
                          "pbrt gives \"power\" to each face; here their sum is spread evenly");
        }
    } else if (light.power) {
        const int sides = light.emissive.two_sided ? 2 : 1;
        amount *= *light.power / (std::numbers::pi * sides * pending.area);
    }

    const model::MaterialId surface = materials_.get(pending.material);
    if (holds_alternative<model::Invisible>(context_.scene.materials[surface.index].kind)) {
        context_.warn(object.where,
                      "as in pbrt, a shape of the \"interface\" material gives no light");
        return surface;
    }
    model::MaterialId& id = emissives_[{pending.area_light.index, surface.index, unit, amount}];
    if (!id) {
        model::Emissive emissive = light.emissive;
        emissive.emission.unit = unit;
        emissive.emission.amount = amount;
        emissive.surface = surface;
        id = append(context_.scene.materials,
                    {"", std::move(emissive), light.emissive.emission.where});
    }
    return id;
}

void World::finish() {
    check_instances();
    files_.read_all();
    for (const Pending& pending : pending_) {
        model::Object& object = objects_of(pending.group)[pending.index];
        object.material =
            pending.area_light ? glowing(object, pending) : materials_.get(pending.material);
        if (pending.alpha) object.material = materials_.with_alpha(object.material, *pending.alpha);
    }
}

}  // namespace balmer::import::pbrt
