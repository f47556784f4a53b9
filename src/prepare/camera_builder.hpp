#pragma once

#include "balmer/prepare/prepared_scene.hpp"

namespace balmer {

Camera make_camera(const model::Camera& camera, const model::Film& film, Motion render_from_camera);

/// Stands in for the camera in a study: it only sets the origin and the span of time.
model::Camera camera_amid_sensors(const model::Scene& model);

/// `where` is blamed if the crop holds no pixel.
FrameSettings frame_of(const model::Film& film, const SourceLocation& where);

}  // namespace balmer
