#include "object_builder.hpp"

#include <numeric>

#include "label_builder.hpp"
#include "medium_builder.hpp"
#include "shape_builder.hpp"
#include "targets.hpp"

namespace balmer {
namespace {

/// A point near the object, in the space that it is placed in.
Vec3d landmark_of(const model::Object& object) {
    const auto* mesh = boost::variant2::get_if<std::shared_ptr<const model::Mesh>>(&object.shape);
    return object.placement.at(0).point(mesh != nullptr ? (*mesh)->anchor : Vec3d{});
}

/// Animations hide a thing by shrinking it to nothing, which floats cannot trace.
bool has_vanished(const Transformd& pose) {
    return std::abs(pose.determinant()) < std::numeric_limits<float>::min();
}

void check_coordinates(const model::Object& object) {
    const auto* mesh = boost::variant2::get_if<std::shared_ptr<const model::Mesh>>(&object.shape);
    if (mesh == nullptr || !(*mesh)->uvs.empty() || (*mesh)->triangles.empty()) return;
    throw InputError(object.where,
                     "this shape's material has a texture or a grain, but its mesh has no texture "
                     "coordinates (\"uvs\", or \"vt\" in an OBJ file)");
}

class ObjectBuilder {
public:
    ObjectBuilder(const model::Scene& model, const Stage& stage, SceneArrays& arrays,
                  MaterialBuilder& materials, LightBuilder& lights)
        : model_(model),
          stage_(stage),
          arrays_(arrays),
          materials_(materials),
          lights_(lights),
          labels_(model, stage, arrays.labels),
          prototypes_(model.groups.size()),
          remoteness_(model.groups.size()) {}

    Bounds build() {
        for (const model::Instance& instance : model_.instances) note_remoteness(instance);
        for (const model::Object& object : model_.objects)
            add_alone(object, labels_.of(object), stage_.trajectory_of(object.placement));
        for (const model::Instance& instance : model_.instances) add_instance(instance);
        for (const model::Luminaire& luminaire : model_.luminaires) add_luminaire(luminaire);
        for (const GroupContents& group : groups_) {
            arrays_.groups.push_back({static_cast<std::uint32_t>(arrays_.objects.size()),
                                      static_cast<std::uint32_t>(group.objects.size())});
            arrays_.objects.insert(arrays_.objects.end(), group.objects.begin(),
                                   group.objects.end());
            std::ranges::copy(group.labels, std::back_inserter(arrays_.labels.of_objects));
            arrays_.authored_materials.append_range(group.materials);
        }
        rank_solids();
        std::vector<const Revolved*> planes;
        planes.reserve(caster_planes_.size());
        for (const Id<Revolved> plane : caster_planes_)
            planes.push_back(&arrays_.revolved[plane.index]);
        arrays_.targets =
            choose_targets(std::move(groups_.front().casters), planes, groups_.front().bounds);
        return groups_.front().bounds;
    }

private:
    struct GroupContents {
        std::vector<Object> objects;
        std::vector<SurfaceLabel> labels;
        std::vector<model::MaterialId> materials;
        Bounds bounds;
        /// Round the surfaces that can cast caustics.
        std::vector<Ball> casters;
        /// See `Swelling`.
        double remoteness = 0;
    };

    struct Standing {
        int priority = 0;
        float size = 0;
    };

    /// An authored group, split by what its instances can share.
    struct Prototype {
        Id<Group> shared;
        Transformd authored_from_shared;
        /// Emitters need lights of their own in each instance, Embree cannot nest motions, and
        /// light paths must know of every plane.
        std::vector<const model::Object*> copied;
    };

    Id<Group> new_group() { return {append(groups_, {}).index}; }

    void add_to(Id<Group> group, const model::Object& source, const SurfaceLabel& label,
                const Transformd& place, Motion motion = {}) {
        const MaterialBuilder::Lowered& material = materials_.get(source.material);
        if (material.is_mapped && !model_.render.invents_coordinates) check_coordinates(source);
        const Swelling swelling{material.solid ? 1 + static_cast<int>(material.solid.index % 4) : 0,
                                groups_[group.index].remoteness};
        const std::optional<PlacedShape> placed = add_shape(
            arrays_, source, place,
            {material.is_mapped, swelling, model_.render.wants_labels, material.reads_vertices});
        if (!placed) return;
        Object object{.shape = placed->shape,
                      .material = material.material,
                      .boundary = {material.solid, lowered(source.media.inside),
                                   lowered(source.media.outside),
                                   material.solid && arrays_.solids[material.solid.index].ior},
                      .opacity = material.opacity,
                      .relief = material.relief,
                      .sharpness = material.sharpness,
                      .is_see_through = material.is_see_through,
                      .needs_coordinates = material.needs_coordinates,
                      .visibility = source.visibility};
        if (material.emission != nullptr) {
            lights_.add(object, *material.emission, motion);
            arrays_.hidden_lights.resize(arrays_.local_lights.size(),
                                         source.visibility.hidden_from);
        }
        GroupContents& contents = groups_[group.index];
        contents.objects.push_back(object);
        contents.labels.push_back(label);
        contents.materials.push_back(source.material);
        contents.bounds.add(placed->bounds);
        if (material.solid) note_solid(material.solid, source, *placed);

        const bool casts = material.sharpness != Sharpness::none;
        if (placed->is_infinite) {
            arrays_.planes.push_back(std::get<Id<Revolved>>(placed->shape));
            if (casts) caster_planes_.push_back(arrays_.planes.back());
        } else if (casts) {
            add_cover(placed->shape, arrays_.geometry(), contents.casters);
        }
    }

    void note_solid(Id<Solid> solid, const model::Object& source, const PlacedShape& placed) {
        standings_.resize(arrays_.solids.size());
        Standing& standing = standings_[solid.index];
        standing.priority = model_.materials[source.material.index].priority;
        standing.size =
            std::max(standing.size, placed.is_infinite ? infinity : length(placed.bounds.size()));
    }

    void rank_solids() {
        standings_.resize(arrays_.solids.size());
        std::vector<std::uint32_t> order(standings_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::uint32_t i) {
            return std::pair(standings_[i].priority, -standings_[i].size);
        });
        for (std::uint32_t rank = 0; rank < order.size(); ++rank)
            arrays_.solids[order[rank]].rank = rank;
    }

    void place_group(Id<Group> group, Motion motion, const SurfaceLabel& label,
                     const SourceLocation& where) {
        GroupContents& contents = groups_[group.index];
        if (contents.objects.empty()) return;
        arrays_.instances.push_back({group, motion});
        arrays_.labels.of_instances.push_back(label);
        const std::span<const Transformf> keys = motion.own(arrays_.motion_keys);
        for (const Transformf& key : keys) {
            const Bounds bounds = transformed(contents.bounds, key);
            check_reach(bounds, where);
            groups_.front().bounds.add(bounds);
        }
        if (contents.casters.empty()) return;
        if (contents.casters.size() > 1) contents.casters = {enclosing(contents.casters)};
        groups_.front().casters.push_back(swept(contents.casters.front(), keys));
    }

    /// What moves is stored where it starts, and its keys say how it has moved since.
    void add_alone(const model::Object& source, const SurfaceLabel& label,
                   const Trajectory& trajectory) {
        const std::vector<Transformd> keys = even_keys(trajectory);
        const auto start = std::find_if_not(keys.begin(), keys.end(), has_vanished);
        if (start == keys.end()) return;
        if (keys.size() == 1) return add_to({0}, source, label, *start);
        const Motion motion = add_motion(arrays_, keys, inverse(*start));
        const Id<Group> group = new_group();
        add_to(group, source, label, *start, motion);
        place_group(group, motion, label, source.where);
    }

    void note_remoteness(const model::Instance& instance) {
        const auto& objects = model_.groups[instance.group.index].objects;
        if (objects.empty()) return;
        const Transformd pose = stage_.trajectory_of(instance.world_from_group).at(0);
        if (has_vanished(pose)) return;
        const double scale = std::cbrt(std::abs(pose.determinant()));
        double& furthest = remoteness_[instance.group.index];
        furthest = std::max(furthest, length(pose.point(landmark_of(objects.front()))) / scale);
    }

    const Prototype& prototype_of(Id<model::Group> id) {
        std::optional<Prototype>& known = prototypes_[id.index];
        if (known) return *known;
        Prototype& prototype = known.emplace(Prototype{new_group()});
        groups_[prototype.shared.index].remoteness = remoteness_[id.index];
        for (const model::Object& object : model_.groups[id.index].objects) {
            if (object.placement.moves() ||
                boost::variant2::holds_alternative<model::Plane>(object.shape) ||
                materials_.get(object.material).emission != nullptr) {
                prototype.copied.push_back(&object);
                continue;
            }
            if (groups_[prototype.shared.index].objects.empty()) {
                prototype.authored_from_shared = translation(landmark_of(object));
            }
            add_to(prototype.shared, object, labels_.of_shared(object),
                   inverse(prototype.authored_from_shared) * object.placement.at(0));
        }
        return prototype;
    }

    void add_instance(const model::Instance& instance) {
        const Prototype& prototype = prototype_of(instance.group);
        const Trajectory outer = stage_.trajectory_of(instance.world_from_group);
        const std::vector<Transformd> keys = even_keys(outer);
        if (std::ranges::all_of(keys, has_vanished)) return;
        place_group(prototype.shared, add_motion(arrays_, keys, prototype.authored_from_shared),
                    labels_.of(instance), instance.where);
        for (const model::Object* object : prototype.copied) {
            const Trajectory inner = stage_.trajectory_of(object->placement, {});
            add_alone(*object, labels_.of(instance, object),
                      {[&](double t) { return outer.at(t) * inner.at(t); },
                       std::max(outer.key_count, inner.key_count)});
        }
    }

    void add_luminaire(const model::Luminaire& luminaire) {
        Id<Reflective> surface;
        if (luminaire.reflectance) {
            surface = append(
                arrays_.surfaces,
                Diffuse{materials_.texture_of(*luminaire.reflectance, TexelMeaning::reflectance)});
        }
        for (const auto& face : lights_.add(luminaire, stage_.render_from_world, surface)) {
            groups_.front().objects.push_back(face.object);
            groups_.front().labels.push_back(labels_.of(luminaire));
            groups_.front().materials.emplace_back();
            groups_.front().bounds.add(face.bounds);
        }
    }

    const model::Scene& model_;
    const Stage& stage_;
    SceneArrays& arrays_;
    MaterialBuilder& materials_;
    LightBuilder& lights_;
    LabelBuilder labels_;
    std::vector<GroupContents> groups_{1};
    std::vector<std::optional<Prototype>> prototypes_;
    std::vector<double> remoteness_;
    std::vector<Standing> standings_;
    std::vector<Id<Revolved>> caster_planes_;
};

}  // namespace

Bounds add_objects(const model::Scene& model, const Stage& stage, SceneArrays& arrays,
                   MaterialBuilder& materials, LightBuilder& lights) {
    return ObjectBuilder(model, stage, arrays, materials, lights).build();
}

}  // namespace balmer
