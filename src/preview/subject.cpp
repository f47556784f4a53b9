#include "subject.hpp"

namespace balmer::preview {
namespace {

/// The scene's up, unless its camera shows that to be a guess, as it is for every pbrt file.
Vec3d orbit_axis_of(const model::Scene& scene, const Transformd& pose) {
    const bool is_pbrt = !scene.input_files.empty() &&
                         scene.input_files.front().filename().string().contains(".pbrt");
    const Vec3d upright = normalize(pose.y);
    const bool is_level =
        std::abs(dot(normalize(pose.x), scene.up)) < 0.01 && dot(upright, scene.up) > -0.01;
    if (is_level && !is_pbrt) return scene.up;
    // A camera may tilt a long way, but it seldom rolls.
    const auto merit = [&](int axis) {
        return std::abs(upright[axis]) - 10 * std::abs(normalize(pose.x)[axis]);
    };
    const int axis = std::ranges::max({0, 1, 2}, {}, merit);
    if (merit(axis) < 0) return upright;
    Vec3d up;
    up[axis] = std::copysign(1.0, upright[axis]);
    return up;
}

double opening_of(const model::Scene& scene) {
    return scene.animation.frame + scene.camera.value().shutter_open;
}

Orbit orbit_of(const model::Scene& scene) {
    const model::Camera& camera = scene.camera.value();
    const Transformd pose = camera.world_from_camera.at(opening_of(scene));
    return {camera, opening_of(scene), orbit_axis_of(scene, pose),
            camera.focus_distance * length(pose.z)};
}

/// A TOML camera is focused on its `look_at`. Those of other formats often have no focus that means
/// anything, and then turn round what is in the middle of the picture.
std::optional<Vec3d> better_pivot(const Subject& subject) {
    const PreparedScene& prepared = subject.scene.prepared();
    const Bounds& bounds = prepared.bounds();
    const Orbit& home = subject.home;
    const Vec3d centre = cast<double>(bounds.centre()) + prepared.world_origin();
    const bool is_near = bounds.empty() || length(home.pivot() - centre) < length(bounds.size());
    if (is_near && home.camera().focus_distance != model::Camera{}.focus_distance)
        return std::nullopt;
    const CameraView view = subject.view_of(home.camera());
    const std::optional<Vec3d> seen =
        subject.scene.point_at(view, cast<float>(view.frame.resolution) * 0.5F);
    return seen || bounds.empty() ? seen : centre;
}

}  // namespace

Subject::Subject(Edition edition)
    : files(edition.scene.input_files),
      save(std::move(edition.save)),
      film(edition.scene.film),
      home(orbit_of(edition.scene)),
      scene(std::move(edition.scene)) {
    // Whatever is wrong with the camera or the film must show now.
    view_of(home.camera());
    if (const std::optional<Vec3d> pivot = better_pivot(*this)) home.pivot_at(*pivot);
}

}  // namespace balmer::preview
