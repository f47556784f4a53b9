#include "placement.hpp"

#include <algorithm>
#include <cmath>

#include "keyframes.hpp"

namespace balmer::import::scene_file {
namespace {

constexpr Range any_angle{-36000, 36000};

struct Turn {
    Vec3d axis;
    double radians = 0;
};

Turn read_turn(const Value& value, Vec3d up) {
    if (value.is_number()) return {up, radians(value.number(any_angle))};
    if (!value.is_table()) value.must_be("an angle, or { axis = [x, y, z], angle = degrees }");
    const Fields fields(value, {"axis", "angle"});
    return {fields.at("axis").direction(), radians(fields.at("angle").number(any_angle))};
}

double read_factor(const Value& value) {
    const double factor = value.number({-1e9, 1e9});
    if (std::abs(factor) < 1e-9) value.fail("a \"scale\" of zero, or below 1e-9, leaves nothing");
    return factor;
}

Transformd about(Vec3d centre, const Transformd& linear) {
    return translation(centre - linear.vector(centre)) * linear;
}

Transformd read_body_pose(const Fields& fields, Vec3d default_pivot, Vec3d up) {
    return translation(fields.triple("translate", {})) *
           about(fields.triple("pivot", default_pivot),
                 read_rotate(fields, up) * read_scale(fields));
}

/// Between keys a part's origin moves along a chord of its circle. This is the widest step at which
/// the chord strays by no more than a thousandth of the body's size.
double widest_step_radians(double circle_radius, double size) {
    const double step = circle_radius > 0 ? std::sqrt(8e-3 * size / circle_radius) : infinity;
    return std::clamp(step, radians(0.25), radians(45));
}

}  // namespace

Words with_placement_keys(Words keys) {
    keys.insert(keys.end(),
                {"scale", "rotate", "translate", "pivot", "flip", "move", "spin", "keyframes"});
    return keys;
}

Transformd read_scale(const Fields& fields) {
    const Value* value = fields.find("scale");
    if (value == nullptr) return {};
    if (!value->is_list()) return scaling(Vec3d{1, 1, 1} * read_factor(*value));
    const auto factors = value->items(3);
    return scaling({read_factor(factors[0]), read_factor(factors[1]), read_factor(factors[2])});
}

Transformd read_rotate(const Fields& fields, Vec3d up) {
    const Value* value = fields.find("rotate");
    if (value == nullptr) return {};
    if (value->is_list()) {
        const Vec3d degrees = value->triple(any_angle);
        return rotation({0, 0, 1}, radians(degrees.z)) * rotation({0, 1, 0}, radians(degrees.y)) *
               rotation({1, 0, 0}, radians(degrees.x));
    }
    const Turn turn = read_turn(*value, up);
    return rotation(turn.axis, turn.radians);
}

Vec3d read_aim(const Fields& fields, Vec3d position) {
    const Value& aim = fields.one_of({"look_at", "direction"});
    const Vec3d axis = aim.key == "direction" ? aim.direction() : aim.triple() - position;
    if (length(axis) < any_size.lowest) {
        fields.fail({"look_at", "position"}, "\"look_at\" and \"position\" must differ");
    }
    return normalize(axis);
}

std::optional<Transformd> viewpoint(Vec3d position, Vec3d ahead, Vec3d up) {
    const Vec3d right = cross(ahead, up);
    if (length(right) < 1e-9) return std::nullopt;
    return Transformd{normalize(right), cross(normalize(right), ahead), ahead, position};
}

Placement::Placement(const Value& table, const Fields& fields, const Extent& extent,
                     Vec3d default_pivot, Vec3d up)
    : start_(read_body_pose(fields, default_pivot, up)),
      move_(fields.triple("move", {})),
      spin_axis_(up),
      spin_centre_(start_.point(fields.triple("pivot", extent.centre()))),
      size_(length(start_.vector(extent.size()))) {
    if (const Value* spin = fields.find("spin")) {
        const Turn turn = read_turn(*spin, up);
        spin_axis_ = turn.axis;
        spin_radians_ = turn.radians;
    }
    static const Words keyable{"translate", "rotate", "scale"};
    const Keyframes keyframes(table, keyable, {"pivot"});
    if (!keyframes) return;
    for (const char* key : {"move", "spin"}) fields.find_one_of({"keyframes", key});
    keyframes.keep_sign_of("scale");
    course_ =
        keyframes.course([=](const Fields& now) { return read_body_pose(now, default_pivot, up); });
    start_ = course_->at(0);
}

model::Motion Placement::motion(const Transformd& body_from_part) const {
    if (course_) return {{{0, body_from_part}}, course_};
    const Transformd start = start_ * body_from_part;
    model::Motion motion = model::Motion::fixed(start);
    if (move_ == Vec3d{} && spin_radians_ == 0) return motion;

    const double circle_radius = length(cross(spin_axis_, start.origin - spin_centre_));
    const double steps = std::abs(spin_radians_) / widest_step_radians(circle_radius, size_);
    const int count = std::max(1, static_cast<int>(std::ceil(steps)));
    for (int i = 1; i <= count; ++i) {
        const double time = static_cast<double>(i) / count;
        const Transformd spin = about(spin_centre_, rotation(spin_axis_, spin_radians_ * time));
        motion.keys.push_back({time, translation(move_ * time) * spin * start});
    }
    return motion;
}

}  // namespace balmer::import::scene_file
