#include "label_builder.hpp"

#include <fmt/core.h>

namespace balmer {
namespace {

/// The item's own name, or else its kind and its place in the list.
template <class Item>
std::string name_among(const Item& item, const std::vector<Item>& items, std::string_view kind) {
    return item.name.empty() ? fmt::format("{}_{}", kind, &item - items.data() + 1) : item.name;
}

}  // namespace

LabelBuilder::LabelBuilder(const model::Scene& model, const Stage& stage, SceneLabels& labels)
    : model_(model),
      stage_(stage),
      labels_(labels),
      is_wanted_(model.render.wants_labels),
      now_(stage.time_at(0.5)),
      earlier_(now_ - 1),
      later_(now_ + 1) {
    if (!is_wanted_ || !model.camera) return;
    // The first and last frames of a shot keep its speed.
    if (const auto [first, last] = model.animation.span; first <= now_ && now_ <= last) {
        earlier_ = std::max(earlier_, first);
        later_ = std::min(later_, last);
    }
    const model::Camera& camera = *model.camera;
    const auto pose_at = [&](double time) {
        const double zoom = camera.width_at ? camera.width_at(time) / camera.width_at(now_) : 1;
        return cast<float>(stage.render_from_world * camera.world_from_camera.at(time) *
                           scaling({zoom, zoom, 1}));
    };
    labels.render_from_camera = {pose_at(earlier_), pose_at(later_)};
    labels.frames_earlier = static_cast<float>(now_ - earlier_);
    labels.frames_later = static_cast<float>(later_ - now_);
}

SurfaceLabel LabelBuilder::of(const model::Object& object) {
    if (!is_wanted_) return {};
    const Id<std::string> name = id_of(name_among(object, model_.objects, "object"));
    return {name, material_of(object), object.asset.empty() ? name : id_of(object.asset),
            drift_of(object.placement, {})};
}

SurfaceLabel LabelBuilder::of_shared(const model::Object& object) {
    return is_wanted_ ? SurfaceLabel{.material = material_of(object)} : SurfaceLabel{};
}

SurfaceLabel LabelBuilder::of(const model::Instance& instance, const model::Object* copy) {
    if (!is_wanted_) return {};
    const std::string& group = model_.groups[instance.group.index].name;
    return {
        id_of(name_among(instance, model_.instances, group)),
        copy != nullptr ? material_of(*copy) : Id<std::string>{},
        id_of(instance.asset.empty() ? group : instance.asset),
        drift_of(instance.world_from_group, copy != nullptr ? copy->placement : model::Motion{})};
}

SurfaceLabel LabelBuilder::of(const model::Luminaire& luminaire) {
    if (!is_wanted_) return {};
    const Id<std::string> name = id_of(name_among(luminaire, model_.luminaires, "luminaire"));
    return {name, id_of("luminaire"), name, drift_of({.course = luminaire.course}, {})};
}

Id<std::string> LabelBuilder::id_of(const std::string& name) {
    Id<std::string>& id = known_[name];
    if (!id) id = append(labels_.names, name);
    return id;
}

Id<std::string> LabelBuilder::material_of(const model::Object& object) {
    return id_of(name_among(model_.materials[object.material.index], model_.materials, "material"));
}

Id<Drift> LabelBuilder::drift_of(const model::Motion& outer, const model::Motion& inner) {
    if (!outer.moves() && !inner.moves()) return {};
    const auto at = [&](double time) {
        return stage_.render_from_world * outer.at(time) * inner.at(time);
    };
    const Transformd back = inverse(at(now_));
    return append(labels_.drifts,
                  {cast<float>(at(earlier_) * back), cast<float>(at(later_) * back)});
}

}  // namespace balmer
