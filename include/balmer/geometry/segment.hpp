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

    /// Starts again from a point close to the line, towards the same end. Returns false if that
    /// point is past the end.
    bool restart_at(Vec3f start) {
        if (length == infinity) {
            origin = start;
            return true;
        }
        const Vec3f end = origin + direction * length;
        if (dot(end - start, direction) <= 0) return false;
        *this = between(start, end, time);
        return true;
    }
};

}  // namespace balmer
