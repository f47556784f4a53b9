#pragma once

#include "balmer/math/transform.hpp"
#include "balmer/math/vector.hpp"

namespace balmer {

/// An axis-aligned box, empty until something is added.
template <class T>
struct BoundsOf {
    Vec3<T> lower{infinity, infinity, infinity};
    Vec3<T> upper{-infinity, -infinity, -infinity};

    bool empty() const { return lower.x > upper.x; }
    Vec3<T> centre() const { return (lower + upper) / 2; }
    Vec3<T> size() const { return upper - lower; }

    template <class Action>
    void for_each_corner(Action action) const {
        for (int i = 0; i < 8 && !empty(); ++i) action(corner(i));
    }

    Vec3<T> corner(int index) const {
        return {(index & 1) != 0 ? upper.x : lower.x, (index & 2) != 0 ? upper.y : lower.y,
                (index & 4) != 0 ? upper.z : lower.z};
    }

    void add(Vec3<T> point) { add(BoundsOf{point, point}); }

    void add(const BoundsOf& other) {
        lower = min(lower, other.lower);
        upper = max(upper, other.upper);
    }
};

using Bounds = BoundsOf<float>;

template <class T>
BoundsOf<T> transformed(const BoundsOf<T>& bounds, const Transform<T>& transform) {
    BoundsOf<T> result;
    bounds.for_each_corner([&](Vec3<T> corner) { result.add(transform.point(corner)); });
    return result;
}

}  // namespace balmer
