#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "balmer/model/motion.hpp"

namespace balmer::model {

struct Scene;

/// Gives what is not blurred, such as a light's strength, its value at a time.
struct Cue {
    std::function<void(Scene&, double)> apply;
    TimeSpan span;
};

/// Time is counted in frames. Frame n's shutter opens at n + `Camera::shutter_open`.
struct Animation {
    /// Set by `go_to_frame`.
    int frame = 0;
    double frames_per_second = 24;
    /// For a camera that is yet to be made.
    std::optional<Vec2d> shutter;
    std::vector<Cue> cues;
    /// `span_of` the scene, worked out once when it has been read.
    TimeSpan span;
};

/// Applies the cues. What time came before does not matter.
void go_to_time(Scene& scene, double time);

/// The same, for the middle of the frame's shutter.
void go_to_frame(Scene& scene, int frame);

/// Outside it nothing in the scene changes.
TimeSpan span_of(const Scene& scene);

}  // namespace balmer::model
