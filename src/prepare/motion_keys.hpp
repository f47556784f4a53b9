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

/// The fewest evenly spaced keys whose linear blend follows the trajectory closely.
std::vector<Transformd> even_keys(const Trajectory& trajectory);

/// Stores each key times `after`.
Motion add_motion(SceneArrays& arrays, std::span<const Transformd> keys,
                  const Transformd& after = {});

}  // namespace balmer
