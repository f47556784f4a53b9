#pragma once

#include <functional>

#include "balmer/model/motion.hpp"

namespace balmer::import::gltf {

/// Keys whose blend follows a pose that is smooth between the frames in `breaks`.
std::vector<model::Keyframe> fit_keys(std::vector<double> breaks,
                                      const std::function<Transformd(double)>& pose_at);

/// A transform that is not singular, and looks the same: what is flat gains a trace of depth, and
/// what has no area shrinks to a speck that `prepare` leaves out.
Transformd invertible(const Transformd& transform);

/// A motion cannot change hands, so a thing that does becomes two, each a speck while the other
/// shows.
std::vector<model::Motion> split_by_hand(const std::vector<model::Keyframe>& keys);

}  // namespace balmer::import::gltf
