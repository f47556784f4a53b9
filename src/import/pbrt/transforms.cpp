#include "transforms.hpp"

#include "statement.hpp"

namespace balmer::import::pbrt {
namespace {

Vec3d read_triple(Tokens& tokens) { return {tokens.number(), tokens.number(), tokens.number()}; }

}  // namespace

Transformd read_translate(Tokens& tokens) { return translation(read_triple(tokens)); }

Transformd read_scale(Tokens& tokens) { return scaling(read_triple(tokens)); }

Transformd read_rotate(Tokens& tokens) {
    const double degrees = tokens.number();
    const SourceLocation where = tokens.where();
    const Vec3d axis = read_triple(tokens);
    if (!(length(axis) > 0)) throw InputError(where, "the axis of a rotation cannot be zero");
    return rotation(normalize(axis), radians(degrees));
}

Transformd read_look_at(Tokens& tokens) {
    const Vec3d eye = read_triple(tokens);
    const SourceLocation target_where = tokens.where();
    const Vec3d target = read_triple(tokens);
    const SourceLocation up_where = tokens.where();
    return inverse(look_at(eye, target, read_triple(tokens), target_where, up_where));
}

Transformd read_matrix(Tokens& tokens) {
    tokens.expect("[");
    const auto read_column = [&](double expected_w) {
        const Vec3d column = read_triple(tokens);
        const SourceLocation where = tokens.where();
        if (std::abs(tokens.number() - expected_w) > 1e-5) {
            refuse(where, "a projective matrix (numbers 4, 8, 12 and 16 are not 0, 0, 0 and 1)");
        }
        return column;
    };
    const Transformd matrix{read_column(0), read_column(0), read_column(0), read_column(1)};
    tokens.expect("]");
    return matrix;
}

void CurrentTransform::set(const Transformd& transform, const SourceLocation& where) {
    for (const int end : {0, 1}) {
        if (active[end]) ends[end] = checked_transform(transform, where);
    }
}

void CurrentTransform::concatenate(const Transformd& transform, const SourceLocation& where) {
    for (const int end : {0, 1}) {
        if (active[end]) ends[end] = checked_transform(ends[end] * transform, where);
    }
}

CurrentTransform CurrentTransform::inverted() const {
    return {{inverse(ends[0]), inverse(ends[1])}, active, times};
}

model::Motion CurrentTransform::motion(const SourceLocation& where, const Transformd& local) const {
    if (!moves()) return model::Motion::fixed(checked_transform(ends[0] * local, where));
    if (times[1] <= times[0]) {
        throw InputError(where, "this moves, so TransformTimes must end after it starts");
    }
    if ((ends[0].determinant() < 0) != (ends[1].determinant() < 0)) {
        throw InputError(where, "the transform is mirrored at only one end of its motion");
    }
    // pbrt blends the current transform alone. Only an even scale commutes with that; anything
    // else, such as a disc's height, needs keys along the way to swing through the same arc.
    const model::Motion whole{{{times[0], ends[0]}, {times[1], ends[1]}}};
    const int steps = local == scaling({local.x.x, local.x.x, local.x.x}) ? 1 : 32;
    std::vector<model::Keyframe> keys{{times[0], checked_transform(ends[0] * local, where)}};
    for (int step = 1; step < steps; ++step) {
        const double time = mix(times[0], times[1], static_cast<double>(step) / steps);
        keys.push_back({time, whole.at(time) * local});
    }
    keys.push_back({times[1], checked_transform(ends[1] * local, where)});
    return {std::move(keys)};
}

}  // namespace balmer::import::pbrt
