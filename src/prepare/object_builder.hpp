#pragma once

#include "light_builder.hpp"
#include "material_builder.hpp"
#include "motion_keys.hpp"

namespace balmer {

/// The render space of one frame, and the time for which its shutter is open.
struct Stage {
    Transformd render_from_world;
    double shutter_open = 0, shutter_close = 1;

    double time_at(double share) const { return mix(shutter_open, shutter_close, share); }

    Trajectory trajectory_of(const model::Motion& world_from_object) const {
        return {[&](double t) { return render_from_world * world_from_object.at(time_at(t)); },
                world_from_object.keys.size()};
    }
};

/// Lowers all objects, groups and instances, ranks their solids and chooses the targets for light
/// paths. Returns the bounds in render space of all that is finite.
Bounds add_objects(const model::Scene& model, const Stage& stage, SceneArrays& arrays,
                   MaterialBuilder& materials, LightBuilder& lights);

}  // namespace balmer
