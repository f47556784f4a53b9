#include "object_builder.hpp"

#include "shape_builder.hpp"

namespace balmer {
namespace {

/// A point near the object, in the space that it is placed in.
Vec3d landmark_of(const model::Object& object) {
    const auto* mesh = boost::variant2::get_if<std::shared_ptr<const model::Mesh>>(&object.shape);
    return object.placement.keys.front().transform.point(mesh != nullptr ? (*mesh)->anchor
                                                                         : Vec3d{});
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
          prototypes_(model.groups.size()) {}

    Bounds build() {
        for (const model::Object& object : model_.objects)
            add_alone(object, stage_.trajectory_of(object.placement));
        for (const model::Instance& instance : model_.instances) add_instance(instance);
        for (const GroupContents& group : groups_) {
            arrays_.groups.push_back({static_cast<std::uint32_t>(arrays_.objects.size()),
                                      static_cast<std::uint32_t>(group.objects.size())});
            arrays_.objects.insert(arrays_.objects.end(), group.objects.begin(),
                                   group.objects.end());
        }
        return groups_.front().bounds;
    }

private:
    struct GroupContents {
        std::vector<Object> objects;
        Bounds bounds;
    };

    /// An authored group, split by what its instances can share.
    struct Prototype {
        Id<Group> shared;
        Transformd authored_from_shared;
        /// Emitters need lights of their own in each instance, and Embree cannot nest motions.
        std::vector<const model::Object*> copied;
    };

    Id<Group> new_group() { return {append(groups_, {}).index}; }

    void add_to(Id<Group> group, const model::Object& source, const Transformd& place,
                Motion motion = {}) {
        const MaterialBuilder::Lowered& lowered = materials_.get(source.material);
        const std::optional<PlacedShape> placed =
            add_shape(arrays_, source, place, lowered.needs_coordinates);
        if (!placed) return;
        Object object{placed->shape, lowered.material, {}, lowered.needs_coordinates};
        if (lowered.emission != nullptr) lights_.add(object, *lowered.emission, motion);
        groups_[group.index].objects.push_back(object);
        groups_[group.index].bounds.add(placed->bounds);
    }

    void place_group(Id<Group> group, Motion motion, const SourceLocation& where) {
        if (groups_[group.index].objects.empty()) return;
        arrays_.instances.push_back({group, motion});
        for (const Transformf& key : motion.own(arrays_.motion_keys)) {
            const Bounds bounds = transformed(groups_[group.index].bounds, key);
            check_reach(bounds, where);
            groups_.front().bounds.add(bounds);
        }
    }

    /// What moves is stored where it starts, and its keys say how it has moved since.
    void add_alone(const model::Object& source, const Trajectory& trajectory) {
        const std::vector<Transformd> keys = even_keys(trajectory);
        if (keys.size() == 1) return add_to({0}, source, keys.front());
        const Motion motion = add_motion(arrays_, keys, inverse(keys.front()));
        const Id<Group> group = new_group();
        add_to(group, source, keys.front(), motion);
        place_group(group, motion, source.where);
    }

    const Prototype& prototype_of(Id<model::Group> id) {
        std::optional<Prototype>& known = prototypes_[id.index];
        if (known) return *known;
        Prototype& prototype = known.emplace(Prototype{new_group()});
        for (const model::Object& object : model_.groups[id.index].objects) {
            if (object.placement.moves() || materials_.get(object.material).emission != nullptr) {
                prototype.copied.push_back(&object);
                continue;
            }
            if (groups_[prototype.shared.index].objects.empty()) {
                prototype.authored_from_shared = translation(landmark_of(object));
            }
            add_to(prototype.shared, object,
                   inverse(prototype.authored_from_shared) * object.placement.at(0));
        }
        return prototype;
    }

    void add_instance(const model::Instance& instance) {
        const Prototype& prototype = prototype_of(instance.group);
        const Trajectory outer = stage_.trajectory_of(instance.world_from_group);
        place_group(prototype.shared,
                    add_motion(arrays_, even_keys(outer), prototype.authored_from_shared),
                    instance.where);
        for (const model::Object* object : prototype.copied) {
            const model::Motion& inner = object->placement;
            add_alone(*object, {[&](double t) { return outer.at(t) * inner.at(stage_.time_at(t)); },
                                std::max(outer.key_count, inner.keys.size())});
        }
    }

    const model::Scene& model_;
    const Stage& stage_;
    SceneArrays& arrays_;
    MaterialBuilder& materials_;
    LightBuilder& lights_;
    std::vector<GroupContents> groups_{1};
    std::vector<std::optional<Prototype>> prototypes_;
};

}  // namespace

Bounds add_objects(const model::Scene& model, const Stage& stage, SceneArrays& arrays,
                   MaterialBuilder& materials, LightBuilder& lights) {
    return ObjectBuilder(model, stage, arrays, materials, lights).build();
}

}  // namespace balmer
