#include "balmer/model/motion.hpp"

#include <algorithm>
#include <cmath>

namespace balmer::model {
namespace {

Transformd linear_part(const Transformd& t) { return {t.x, t.y, t.z}; }

Transformd transposed(const Transformd& t) {
    return {{t.x.x, t.y.x, t.z.x}, {t.x.y, t.y.y, t.z.y}, {t.x.z, t.y.z, t.z.z}};
}

Transformd scaled(const Transformd& t, double factor) {
    return {t.x * factor, t.y * factor, t.z * factor};
}

double norm(const Transformd& t) {
    return std::sqrt(length_squared(t.x) + length_squared(t.y) + length_squared(t.z));
}

/// The orthogonal factor of the polar decomposition, mirrored if `matrix` is, by the scaled Newton
/// iteration (Higham 1986, "Computing the Polar Decomposition, with Applications"). Ten steps reach
/// full precision at any condition that a double can hold.
Transformd orthogonal_factor(Transformd matrix) {
    for (int i = 0; i < 10; ++i) {
        const Transformd dual = transposed(inverse(matrix));
        const double balance = std::sqrt(norm(dual) / norm(matrix));
        matrix = blend(scaled(matrix, balance), scaled(dual, 1 / balance), 0.5);
    }
    return matrix;
}

struct Quaternion {
    Vec3d vector;
    double scalar = 1;
};

/// A multiple of a rotation's quaternion, found from its largest component so that nothing cancels.
Quaternion quaternion_of(const Transformd& r) {
    const Vec3d skew{r.y.z - r.z.y, r.z.x - r.x.z, r.x.y - r.y.x};
    const double trace = r.x.x + r.y.y + r.z.z;
    const Vec3d diagonal{r.x.x, r.y.y, r.z.z};
    const double largest = max_component(diagonal);
    if (trace >= largest) return {skew, 1 + trace};

    const int axis = diagonal.x == largest ? 0 : diagonal.y == largest ? 1 : 2;
    Vec3d unit;
    unit[axis] = 1;
    return {r.vector(unit) + transposed(r).vector(unit) + unit * (1 - trace), skew[axis]};
}

/// The slerp from no rotation to `turn`, the short way round.
Transformd part_of(const Transformd& turn, double fraction) {
    const auto [vector, scalar] = quaternion_of(turn);
    if (length(vector) == 0) return {};
    const double angle = 2 * std::atan2(length(vector), std::abs(scalar));
    return rotation(normalize(vector), std::copysign(angle, scalar) * fraction);
}

Transformd between(const Transformd& a, const Transformd& b, double fraction) {
    if (linear_part(a) == linear_part(b)) return blend(a, b, fraction);
    const Transformd a_turn = orthogonal_factor(linear_part(a));
    const Transformd b_turn = orthogonal_factor(linear_part(b));
    const Transformd stretch =
        blend(transposed(a_turn) * linear_part(a), transposed(b_turn) * linear_part(b), fraction);
    // If both keys are mirrored, the turn from one to the other is not.
    return translation(mix(a.origin, b.origin, fraction)) *
           part_of(b_turn * transposed(a_turn), fraction) * a_turn * stretch;
}

Transformd keyed_at(const std::vector<Keyframe>& keys, double time) {
    const auto after = std::partition_point(keys.begin(), keys.end(),
                                            [&](const Keyframe& key) { return key.time <= time; });
    if (after == keys.begin()) return after->transform;
    const Keyframe& before = after[-1];
    if (after == keys.end() || time == before.time) return before.transform;
    return between(before.transform, after->transform,
                   (time - before.time) / (after->time - before.time));
}

}  // namespace

TimeSpan Motion::span() const {
    TimeSpan span = course ? course->span : TimeSpan{};
    const auto differs = [&](const Keyframe& key) {
        return key.transform != keys.front().transform;
    };
    if (std::ranges::any_of(keys, differs)) span.add({keys.front().time, keys.back().time});
    return span;
}

Transformd Motion::at(double time) const {
    return course ? course->at(time) * keyed_at(keys, time) : keyed_at(keys, time);
}

}  // namespace balmer::model
