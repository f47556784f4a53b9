#pragma once

#include "balmer/math/vector.hpp"

namespace balmer {

/// As much of a ray as tracing needs.
struct Segment {
    Vec3f origin;
    /// Of unit length.
    Vec3f direction;
    float time = 0;
    float length = infinity;

    static Segment between(Vec3f start, Vec3f end, float time) {
        const float distance = balmer::length(end - start);
        return {start, distance > 0 ? (end - start) / distance : Vec3f{0, 0, 1}, time, distance};
    }
};

}  // namespace balmer
