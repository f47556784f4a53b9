#pragma once

#include <vector>

#include "balmer/math/transform.hpp"

namespace balmer::model {

struct Keyframe {
    double time = 0;
    Transformd transform;
};

/// A transform over time, from one or more keys of rising time. Between keys, translation, rotation
/// and stretch are each blended on their own; outside them it stands still. No key is singular, and
/// either all are mirrored or none is.
struct Motion {
    std::vector<Keyframe> keys{Keyframe{}};

    static Motion fixed(const Transformd& transform) { return {{{0, transform}}}; }

    bool moves() const;
    Transformd at(double time) const;
};

}  // namespace balmer::model
