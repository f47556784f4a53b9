#pragma once

#include "balmer/model/camera.hpp"

namespace balmer::preview {

/// A camera that is steered round a pivot straight ahead of it. It keeps its roll, scale and
/// handedness. Lengths are the world's.
class Orbit {
public:
    /// `time` is when the shutter opens, `up` is of unit length, and `reach` is to the pivot.
    Orbit(model::Camera camera, double time, Vec3d up, double reach);

    /// As the scene has it, motion included, until it is moved.
    const model::Camera& camera() const { return camera_; }
    const Transformd& pose() const { return pose_; }
    Vec3d up() const { return up_; }
    double reach() const { return reach_; }
    Vec3d pivot() const { return pose_.origin + normalize(pose_.z) * reach_; }
    double focus_distance() const { return camera_.focus_distance * length(pose_.z); }
    double aperture() const { return 2 * camera_.lens_radius * length(pose_.y); }

    // The scene follows the pointer, whose x is to the right and whose y is down.

    /// In radians. It stops straight above the pivot, and straight below.
    void turn(Vec2d angles);
    void pan(Vec2d shift);

    /// Multiplies the reach, and keeps the same plane sharp. An orthographic camera zooms instead.
    void dolly(double factor);
    /// Multiplies the width of the view.
    void zoom(double factor);

    /// Brings the pivot to the point's depth. The view stays.
    void pivot_at(Vec3d point);
    /// Brings the sharp plane there too.
    void focus_on(Vec3d point);
    /// Multiplies the aperture. A pinhole opens into a small lens, and closes from one.
    void open_lens(double factor);

private:
    void move_to(const Transformd& pose);
    bool can_have_lens() const;

    model::Camera camera_;
    Transformd pose_;
    Vec3d up_;
    double reach_, usual_reach_;
};

}  // namespace balmer::preview
