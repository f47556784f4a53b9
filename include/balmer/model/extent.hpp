#pragma once

#include <functional>

#include "balmer/model/scene.hpp"

namespace balmer::model {

/// An axis-aligned box in doubles, empty until something is added.
struct Extent {
    Vec3d lower{infinity, infinity, infinity};
    Vec3d upper{-infinity, -infinity, -infinity};

    bool is_empty() const { return lower.x > upper.x; }
    Vec3d centre() const { return (lower + upper) * 0.5; }
    Vec3d size() const { return upper - lower; }

    void add(Vec3d point) {
        lower = min(lower, point);
        upper = max(upper, point);
    }

    void add(const Extent& other, const Transformd& transform) {
        other.for_each_corner([&](Vec3d corner) { add(transform.point(corner)); });
    }

    template <class Action>
    void for_each_corner(Action action) const {
        if (is_empty()) return;
        for (const double x : {lower.x, upper.x}) {
            for (const double y : {lower.y, upper.y}) {
                action(Vec3d{x, y, lower.z});
                action(Vec3d{x, y, upper.z});
            }
        }
    }
};

using PointAction = std::function<void(Vec3d)>;

/// Visits points whose convex hull holds the shape. An endless plane has none.
void trace_outline(const Shape& shape, const Transformd& transform, const PointAction& action);

/// The same for all objects at a time.
void trace_outline(const Scene& scene, const PointAction& action, double time = 0);

Extent extent_of(const Scene& scene);

}  // namespace balmer::model
