#pragma once

#include <functional>

#include "balmer/model/motion.hpp"

#include "scene_arrays.hpp"

namespace balmer {

/// Where something is while the shutter is open, which is from time 0 to 1.
struct Trajectory {
    std::function<Transformd(double)> at;
    /// How many keys shaped it. With one, it stands still.
    std::size_t key_count = 1;
};

/// The render space of one frame, and the time for which its shutter is open.
struct Stage {
    Transformd render_from_world;
    double shutter_open = 0, shutter_close = 1;

    double time_at(double share) const { return mix(shutter_open, shutter_close, share); }

    /// It refers to the motion, and to this.
    Trajectory trajectory_of(const model::Motion& motion, const Transformd& after) const;
    Trajectory trajectory_of(const model::Motion& world_from_object) const {
        return trajectory_of(world_from_object, render_from_world);
    }
};

/// The fewest evenly spaced keys whose linear blend follows the trajectory closely.
std::vector<Transformd> even_keys(const Trajectory& trajectory);

/// Stores each key times `after`.
Motion add_motion(SceneArrays& arrays, std::span<const Transformd> keys,
                  const Transformd& after = {});

}  // namespace balmer
