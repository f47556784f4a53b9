#include "balmer/render/progressive.hpp"

#include "enclosures.hpp"
#include "seen_surface.hpp"

namespace balmer {
namespace {

/// Passes take their size from the prepared frame, and only a spot can afford bands.
model::Scene with_spot_for_film(model::Scene model) {
    model.film.resolution = {StandingScene::spot_side, StandingScene::spot_side};
    model.film.crop = model::Film{}.crop;
    return model;
}

}  // namespace

StandingScene::StandingScene(model::Scene model)
    : prepared_(with_spot_for_film(std::move(model))),
      surroundings_(find_enclosures(scene_, accelerator_)) {}

Scene StandingScene::seen_in(const CameraView& view) const {
    Scene scene = scene_;
    scene.camera = view.camera;
    scene.geometry.motion_keys = view.motion_keys;
    const Vec3f eye = view.camera.render_from_camera.at(view.motion_keys, 0).origin;
    if (eye != Vec3f{}) scene.camera_enclosure = enclosure_at(scene_, accelerator_, eye);
    return scene;
}

std::optional<Vec3d> StandingScene::point_at(const CameraView& view, Vec2f raster) const {
    Camera pinhole = view.camera;
    pinhole.lens_radius = pinhole.chromatic_aberration = 0;
    const Maybe<CameraRay> start = pinhole.ray(view.motion_keys, raster, {});
    if (!start) return std::nullopt;
    Segment ray{start->origin, start->direction};
    Hit hit;
    accelerator_.intersect({&ray, 1}, {&hit, 1});
    return follow_to_surface(scene_, accelerator_, ray, hit).transform([&](Vec3f point) {
        return cast<double>(point) + prepared_.world_origin();
    });
}

PixelRegion spot_round(Vec2i pixel, const FrameSettings& frame) {
    constexpr int side = StandingScene::spot_side;
    const auto start = [](int centre, int first, int count) {
        return std::max(std::min(centre - side / 2, first + count - side), first);
    };
    const auto [origin, size] = frame.region;
    return {{start(pixel.x, origin.x, size.x), start(pixel.y, origin.y, size.y)}, {side, side}};
}

}  // namespace balmer
