#include "balmer/prepare/camera_view.hpp"

#include "camera_builder.hpp"

namespace balmer {

CameraView::CameraView(const PreparedScene& prepared, const model::Camera& model_camera,
                       const model::Film& film)
    : camera(make_camera(model_camera, film, prepared.scene().camera.render_from_camera)),
      motion_keys(std::from_range, prepared.scene().geometry.motion_keys),
      frame(frame_of(film, model_camera.where)) {
    if (model_camera.world_from_camera.moves()) return;
    camera.render_from_camera = {static_cast<std::uint32_t>(motion_keys.size()), 1};
    motion_keys.push_back(
        cast<float>(translation(-prepared.world_origin()) * model_camera.world_from_camera.at(0)));
}

CameraView CameraView::resampled(Vec2i size) const {
    CameraView view = *this;
    const Vec2f extent = cast<float>(frame.region.size) * camera.pixel_step;
    view.camera.window_corner =
        camera.window_corner + cast<float>(frame.region.origin) * camera.pixel_step;
    view.camera.pixel_step = {extent.x / size.x, extent.y / size.y};
    view.frame.resolution = size;
    view.frame.region = {{}, size};
    return view;
}

}  // namespace balmer
