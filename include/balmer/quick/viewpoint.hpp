#pragma once

#include "balmer/geometry/segment.hpp"
#include "balmer/prepare/prepared_scene.hpp"

namespace balmer::quick {

/// Quick looks have no motion blur: they show the middle of the shutter.
inline constexpr float still_time = 0.5F;

/// A camera as a pinhole that stands still, and the pixels that are wanted of it.
struct Viewpoint {
    /// Only its projection and its window count.
    Camera camera;
    Transformf render_from_camera;
    PixelRegion region;

    /// The scene's own.
    static Viewpoint of(const PreparedScene& prepared) {
        const Scene& scene = prepared.scene();
        return {scene.camera,
                scene.camera.render_from_camera.at(scene.geometry.motion_keys, still_time),
                prepared.frame().region};
    }

    Vec2f window_at(Vec2f raster) const {
        return camera.window_corner + raster * camera.pixel_step;
    }

    /// Through a place in the frame. Nothing outside a fisheye's circle.
    Maybe<Segment> ray(Vec2f raster) const {
        return match(camera.projection, [&](const auto& kind) { return ray(kind, raster); });
    }

    /// The same, for a loop that has already visited the projection.
    template <class Kind>
    Maybe<Segment> ray(const Kind& projection, Vec2f raster) const {
        const Maybe<CameraRay> local = projection.through(window_at(raster), {});
        if (!local) return std::nullopt;
        return Segment{render_from_camera.point(local->origin),
                       normalize(render_from_camera.vector(local->direction)), still_time};
    }
};

inline Vec2f centre_of(Vec2i pixel) { return cast<float>(pixel) + Vec2f{0.5F, 0.5F}; }

}  // namespace balmer::quick
