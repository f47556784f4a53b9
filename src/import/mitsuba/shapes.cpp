#include "shapes.hpp"

#include "balmer/import/mesh.hpp"
#include "balmer/math/frame.hpp"

#include "emitters.hpp"

namespace balmer::import::mitsuba {
namespace {

using SharedMesh = std::shared_ptr<const model::Mesh>;

struct ShapeNeeds {
    MeshFiles& files;
    bool is_textured;
};

struct SizedShape {
    model::Shape shape;
    Transformd object_from_shape;
};

SizedShape mesh_file(Plugin& plugin, const ShapeNeeds& needs) {
    return {needs.files.request(plugin)};
}

SizedShape rectangle(Plugin& /*plugin*/, const ShapeNeeds& /*needs*/) {
    static const SharedMesh square = [] {
        auto mesh = std::make_shared<model::Mesh>();
        add_face(*mesh, {-1, -1, 0}, {2, 0, 0}, {0, 2, 0});
        reverse_v(*mesh);
        return mesh;
    }();
    return {square};
}

SizedShape cube(Plugin& /*plugin*/, const ShapeNeeds& /*needs*/) {
    static const SharedMesh box = [] {
        auto mesh = std::make_shared<model::Mesh>();
        add_face(*mesh, {1, -1, -1}, {0, 0, 2}, {-2, 0, 0});
        add_face(*mesh, {1, 1, -1}, {-2, 0, 0}, {0, 0, 2});
        add_face(*mesh, {1, -1, -1}, {0, 2, 0}, {0, 0, 2});
        add_face(*mesh, {1, -1, 1}, {0, 2, 0}, {-2, 0, 0});
        add_face(*mesh, {-1, -1, 1}, {0, 2, 0}, {0, 0, -2});
        add_face(*mesh, {1, 1, -1}, {0, -2, 0}, {-2, 0, 0});
        return mesh;
    }();
    return {box};
}

SizedShape sphere(Plugin& plugin, const ShapeNeeds& /*needs*/) {
    const double radius = plugin.number("radius", 1, positive);
    return {model::Sphere{},
            translation(plugin.point("center", {})) * scaling({radius, radius, radius})};
}

/// Mitsuba's u runs from the centre to the rim and its v round it, which takes a mesh.
SizedShape disk(Plugin& /*plugin*/, const ShapeNeeds& needs) {
    if (!needs.is_textured) return {model::Disc{}};
    static const SharedMesh fan = [] {
        constexpr std::uint32_t sectors = 512;
        auto mesh = std::make_shared<model::Mesh>();
        for (std::uint32_t i = 0; i <= sectors; ++i) {
            const float v = static_cast<float>(i) / sectors;
            const float angle = i < sectors ? 2 * pi * v : 0;
            mesh->positions.insert(mesh->positions.end(),
                                   {{}, {std::cos(angle), std::sin(angle), 0}});
            mesh->uvs.insert(mesh->uvs.end(), {{0, v + 0.5F / sectors}, {1, v}});
            if (i < sectors) mesh->triangles.push_back({2 * i, 2 * i + 1, 2 * i + 3});
        }
        reverse_v(*mesh);
        return mesh;
    }();
    return {fan};
}

/// It runs from "p1" back to "p0", which reverses its v.
SizedShape cylinder(Plugin& plugin, const ShapeNeeds& /*needs*/) {
    const double radius = plugin.number("radius", 1, positive);
    const Vec3d end = plugin.point("p1", {0, 0, 1});
    const Vec3d axis = end - plugin.point("p0", {});
    if (!(length(axis) > 0)) throw InputError(plugin.where, R"("p0" and "p1" are the same point)");
    const Framed frame = Framed::about(normalize(axis));
    return {model::Cylinder{}, {frame.x * radius, frame.y * radius, -axis, end}};
}

constexpr Word<SizedShape (*)(Plugin&, const ShapeNeeds&)> shape_kinds[] = {
    {"obj", mesh_file},       {"ply", mesh_file},     {"serialized", mesh_file},
    {"rectangle", rectangle}, {"cube", cube},         {"sphere", sphere},
    {"disk", disk},           {"cylinder", cylinder}, {"bsplinecurve", nullptr},
    {"linearcurve", nullptr}, {"sdfgrid", nullptr},   {"ellipsoids", nullptr},
};

bool is_grouping(const Plugin& shape) {
    return shape.kind == "shapegroup" || shape.kind == "instance";
}

}  // namespace

model::MaterialId Shapes::material_of(Plugin& shape) {
    std::vector<model::Material>& materials = context_.scene.materials;
    Plugin* bsdf = shape.child("bsdf");
    const model::MaterialId surface = bsdf != nullptr ? bsdfs_.get(*bsdf) : model::MaterialId{};
    Plugin* emitter = shape.child("emitter");
    if (emitter == nullptr) {
        if (!surface && !grey_) {
            grey_ = append(materials, {"", model::Diffuse{}, shape.where});
            context_.one_sided_materials.insert(grey_.index);
        }
        return surface ? surface : grey_;
    }
    std::optional<model::Emissive> emissive = read_area_emitter(*emitter, bsdfs_.textures());
    if (!emissive) {
        const model::Diffuse black{model::constant_input(0)};
        return surface ? surface : append(materials, {"", black, shape.where});
    }
    if (surface && (holds_alternative<model::Invisible>(materials[surface.index].kind) ||
                    materials[surface.index].opacity))
        refuse(emitter->where, "an emitter on a surface with holes");
    emissive->surface = surface;
    return append(materials, {emitter->id.empty() ? shape.id : emitter->id, std::move(*emissive),
                              emitter->where});
}

model::MediumId Shapes::medium_of(Plugin& shape, std::string_view side) {
    const Property* property = shape.find(side);
    if (property == nullptr) return {};
    if (property->plugin("medium") == nullptr) property->fail("must be a <medium>");
    return media_.get(property->plugin("medium"));
}

void Shapes::add_object(Plugin& shape, std::vector<model::Object>& objects) {
    const std::size_t uses = context_.texture_uses;
    model::Object object;
    object.material = material_of(shape);
    object.flipped = shape.boolean("flip_normals", false);
    object.media = {medium_of(shape, "interior"), medium_of(shape, "exterior")};
    object.where = shape.where;
    const Transformd to_world = shape.to_world();
    shape.ignore({"face_normals", "silhouette_sampling_weight"});
    auto [geometry, object_from_shape] =
        build(shape_kinds, "shape", shape, ShapeNeeds{files_, context_.texture_uses != uses});
    if (const auto* mesh = get_if<SharedMesh>(&geometry); mesh != nullptr && !*mesh) return;

    object.shape = std::move(geometry);
    object.placement =
        model::Motion::fixed(checked_transform(to_world * object_from_shape, shape.where));
    object.name =
        shape.id.empty() ? input_path(shape.string("filename", ""), "").stem().string() : shape.id;
    objects.push_back(std::move(object));
}

Id<model::Group> Shapes::group_of(Plugin& group) {
    if (group.kind != "shapegroup") throw InputError(group.where, "an instance takes a shapegroup");
    Id<model::Group>& id = groups_[&group];
    if (id) return id;
    model::Group result{group.id};
    for (Plugin* shape : group.children("shape")) {
        if (is_grouping(*shape)) refuse(shape->where, "a group or an instance within a group");
        add_object(*shape, result.objects);
    }
    group.check_all_used();
    return id = append(context_.scene.groups, std::move(result));
}

void Shapes::add(Plugin& shape) {
    if (!is_grouping(shape)) return add_object(shape, context_.scene.objects);
    if (shape.kind == "shapegroup") return;
    const Id<model::Group> group = group_of(shape.required_child("shape"));
    context_.scene.instances.push_back(
        {group, model::Motion::fixed(shape.to_world()), shape.where, shape.id});
    shape.check_all_used();
}

}  // namespace balmer::import::mitsuba
