#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "balmer/math/transform.hpp"

namespace balmer::model {

/// In frames. Empty until something is added.
struct TimeSpan {
    double first = infinity, last = -infinity;

    bool is_empty() const { return first > last; }

    void add(TimeSpan other) {
        first = std::min(first, other.first);
        last = std::max(last, other.last);
    }
};

/// A transform that is worked out for each moment, so that it may turn any number of times or jump.
/// It stands still outside its span, and is never singular and never changes hands.
struct Course {
    std::function<Transformd(double)> at;
    TimeSpan span;
};

struct Keyframe {
    double time = 0;
    Transformd transform;
};

/// A transform over time, from one or more keys of rising time. Between keys, translation, rotation
/// and stretch are each blended on their own; outside them it stands still. No key is singular, and
/// either all are mirrored or none is.
struct Motion {
    std::vector<Keyframe> keys{Keyframe{}};
    /// If there is one, it carries what the keys have placed.
    std::shared_ptr<const Course> course;

    static Motion fixed(const Transformd& transform) { return {{{0, transform}}}; }

    bool moves() const { return !span().is_empty(); }
    /// Empty if it stands still.
    TimeSpan span() const;
    Transformd at(double time) const;
};

}  // namespace balmer::model
