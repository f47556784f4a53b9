#pragma once

#include "balmer/math/transform.hpp"
#include "balmer/math/vector.hpp"

namespace balmer {

/// An axis-aligned box, empty until something is added.
struct Bounds {
    Vec3f lower{infinity, infinity, infinity};
    Vec3f upper{-infinity, -infinity, -infinity};

    bool empty() const { return lower.x > upper.x; }
    Vec3f centre() const { return (lower + upper) * 0.5F; }
    Vec3f size() const { return upper - lower; }

    Vec3f corner(int index) const {
        return {(index & 1) != 0 ? upper.x : lower.x, (index & 2) != 0 ? upper.y : lower.y,
                (index & 4) != 0 ? upper.z : lower.z};
    }

    void add(Vec3f point) { add(Bounds{point, point}); }

    void add(const Bounds& other) {
        lower = min(lower, other.lower);
        upper = max(upper, other.upper);
    }
};

inline Bounds transformed(const Bounds& bounds, const Transformf& transform) {
    Bounds result;
    if (bounds.empty()) return result;
    for (int i = 0; i < 8; ++i) result.add(transform.point(bounds.corner(i)));
    return result;
}

}  // namespace balmer
