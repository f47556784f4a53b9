#pragma once

#include <variant>

#include "balmer/geometry/motion.hpp"
#include "balmer/math/match.hpp"
#include "balmer/sampling/warps.hpp"
#include "balmer/sensor/pixel_filter.hpp"

namespace balmer {

// In a camera's space x is to the right of the picture, y is up and z is ahead. Raster positions
// are in pixels from the frame's top left corner.

struct CameraRay {
    Vec3f origin, direction;
};

/// The window lies in the plane z = 1.
struct Perspective {
    static CameraRay through(Vec2f window) { return {{}, {window.x, window.y, 1}}; }
};

/// The window lies in the plane z = 0.
struct Orthographic {
    static CameraRay through(Vec2f window) { return {{window.x, window.y, 0}, {0, 0, 1}}; }
};

using Projection = std::variant<Perspective, Orthographic>;
static_assert(is_core_variant<Projection>);

struct Camera {
    Projection projection;
    Motion render_from_camera;
    /// The window's top left corner, and the step across one pixel.
    Vec2f window_corner, pixel_step;
    float lens_radius = 0;
    float focus_distance = 1;
    PixelFilter filter;

    CameraRay ray(std::span<const Transformf> motion_keys, Vec2f raster, Vec2f u_lens,
                  float time) const {
        const Vec2f window = window_corner + raster * pixel_step;
        CameraRay local = match(projection, [&](const auto& kind) { return kind.through(window); });
        if (lens_radius > 0) {
            const Vec2f disc = sample_disc(u_lens) * lens_radius;
            const Vec3f on_lens{disc.x, disc.y, 0};
            local = {local.origin + on_lens, local.direction * focus_distance - on_lens};
        }
        const Transformf pose = render_from_camera.at(motion_keys, time);
        return {pose.point(local.origin), normalize(pose.vector(local.direction))};
    }
};

}  // namespace balmer
