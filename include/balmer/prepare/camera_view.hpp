#pragma once

#include <vector>

#include "balmer/prepare/prepared_scene.hpp"

namespace balmer {

/// Another camera and frame for a scene that has been prepared. Render space stays where it was.
struct CameraView {
    /// A camera that moves must be the one that the scene was prepared with. Throws `InputError`.
    CameraView(const PreparedScene& prepared, const model::Camera& model_camera,
               const model::Film& film);

    Camera camera;
    /// The scene's, and then the camera's pose.
    std::vector<Transformf> motion_keys;
    FrameSettings frame;

    /// What the frame's region shows, as a whole frame of this size.
    CameraView resampled(Vec2i size) const;
};

}  // namespace balmer
