#pragma once

#include <unordered_map>

#include "balmer/model/scene.hpp"
#include "balmer/prepare/scene_labels.hpp"

#include "object_builder.hpp"

namespace balmer {

/// Names surfaces and notes how they move. Labels are blank unless the model wants them.
class LabelBuilder {
public:
    LabelBuilder(const model::Scene& model, const Stage& stage, SceneLabels& labels);

    /// For one of the model's own objects.
    SurfaceLabel of(const model::Object& object);
    /// For an object that a group's instances share, which gives only its material.
    SurfaceLabel of_shared(const model::Object& object);
    /// With `copy`, for one of the group's objects that the instance has to itself.
    SurfaceLabel of(const model::Instance& instance, const model::Object* copy = nullptr);
    SurfaceLabel of(const model::Luminaire& luminaire);

private:
    Id<std::string> id_of(const std::string& name);
    Id<std::string> material_of(const model::Object& object);
    Id<Drift> drift_of(const model::Motion& outer, const model::Motion& inner);

    const model::Scene& model_;
    const Stage& stage_;
    SceneLabels& labels_;
    bool is_wanted_;
    double now_, earlier_, later_;
    std::unordered_map<std::string, Id<std::string>> known_;
};

}  // namespace balmer
