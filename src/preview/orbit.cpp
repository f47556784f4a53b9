#include "balmer/preview/orbit.hpp"

#include "balmer/math/match.hpp"

namespace balmer::preview {

Orbit::Orbit(model::Camera camera, double time, Vec3d up, double reach)
    : camera_(std::move(camera)),
      pose_(camera_.world_from_camera.at(time)),
      up_(up),
      reach_(reach),
      usual_reach_(reach) {}

void Orbit::move_to(const Transformd& pose) {
    pose_ = pose;
    camera_.world_from_camera = model::Motion::fixed(pose);
}

bool Orbit::can_have_lens() const {
    return holds_alternative<model::Perspective>(camera_.projection) ||
           holds_alternative<model::Orthographic>(camera_.projection);
}

void Orbit::turn(Vec2d angles) {
    constexpr double zenith = radians(90);
    const double height = std::atan2(-dot(normalize(pose_.z), up_), dot(normalize(pose_.y), up_));
    const double rise =
        std::clamp(height + angles.y, std::min(height, -zenith), std::max(height, zenith)) - height;
    const double hand = pose_.determinant() < 0 ? -1 : 1;
    move_to(translation(pivot()) * rotation(up_, hand * angles.x) *
            rotation(normalize(pose_.x), hand * rise) * translation(-pivot()) * pose_);
}

void Orbit::pan(Vec2d shift) {
    move_to(translation(normalize(pose_.y) * shift.y - normalize(pose_.x) * shift.x) * pose_);
}

void Orbit::dolly(double factor) {
    if (holds_alternative<model::Orthographic>(camera_.projection)) return zoom(factor);
    // Floats in render space would not tell steps apart much beyond this.
    constexpr double range = 1e4;
    const double reach = std::clamp(reach_ * factor, std::min(reach_, usual_reach_ / range),
                                    std::max(reach_, usual_reach_ * range));
    const double step = reach_ - reach;
    const double focus = focus_distance() - step;
    camera_.focus_distance = (focus > reach / 100 ? focus : reach) / length(pose_.z);
    reach_ = reach;
    move_to(translation(normalize(pose_.z) * step) * pose_);
}

void Orbit::zoom(double factor) {
    constexpr double narrowest = 1e-3;
    match(
        camera_.projection,
        [&](model::Perspective& view) {
            const double half = std::atan(std::tan(radians(view.fov_degrees) / 2) * factor);
            view.fov_degrees = std::clamp(in_degrees(2 * half), narrowest, 175.0);
        },
        [&](model::Orthographic& view) {
            view.extent = std::clamp(view.extent * factor, 1e-9, 1e9);
        },
        [&](model::Fisheye& view) {
            view.fov_degrees = std::clamp(view.fov_degrees * factor, narrowest, 360.0);
        },
        [](model::Panorama&) {});
}

void Orbit::pivot_at(Vec3d point) {
    const Vec3d offset = point - pose_.origin;
    const double depth = can_have_lens() ? dot(offset, normalize(pose_.z)) : length(offset);
    if (depth > 0) reach_ = usual_reach_ = depth;
}

void Orbit::focus_on(Vec3d point) {
    pivot_at(point);
    camera_.focus_distance = reach_ / length(pose_.z);
}

void Orbit::open_lens(double factor) {
    if (!can_have_lens()) return;
    const double smallest = reach_ / length(pose_.y) / 1000;
    double& radius = camera_.lens_radius;
    if (radius == 0 && factor > 1) {
        radius = 4 * smallest;
        focus_on(pivot());
    } else {
        radius = factor < 1 && radius < smallest ? 0 : std::min(radius * factor, 1000 * smallest);
    }
}

}  // namespace balmer::preview
