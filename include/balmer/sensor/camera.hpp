#pragma once

#include "balmer/geometry/motion.hpp"
#include "balmer/sensor/pixel_filter.hpp"
#include "balmer/sensor/projections.hpp"

namespace balmer {

/// All that fixes the camera's view for one path.
struct Exposure {
    Vec2f u_lens;
    float time = 0;
    float hero_nm = 0;
};

/// How the camera sees a point. Raster positions are in pixels from the frame's top left corner.
struct Sighting {
    Vec2f raster;
    Vec3f origin;
    /// Pixels per area square to the ray, at the point.
    float pixel_density = 0;
};

struct Camera {
    Projection projection;
    Motion render_from_camera;
    /// The window's top left corner, and the step across one pixel.
    Vec2f window_corner, pixel_step;
    float lens_radius = 0;
    float focus_distance = 1;
    /// With any, each wavelength sees a picture of its own size, so a path keeps only its hero.
    float chromatic_aberration = 0;
    PixelFilter filter;

    Maybe<CameraRay> ray(std::span<const Transformf> motion_keys, Vec2f raster,
                         const Exposure& exposure) const {
        const Vec2f window = (window_corner + raster * pixel_step) * zoom(exposure);
        const Maybe<CameraRay> local = match(
            projection, [&](const auto& kind) { return kind.through(window, lens(exposure)); });
        if (!local) return std::nullopt;
        const Transformf pose = render_from_camera.at(motion_keys, exposure.time);
        return CameraRay{pose.point(local->origin), normalize(pose.vector(local->direction))};
    }

    /// The inverse of `ray`. The raster position may lie outside the frame.
    Maybe<Sighting> sight(std::span<const Transformf> motion_keys, Vec3f point,
                          const Exposure& exposure) const {
        const Transformf pose = render_from_camera.at(motion_keys, exposure.time);
        const Vec3f local = inverse(pose).point(point);
        const Maybe<Projected> projected = match(
            projection, [&](const auto& kind) { return kind.project(local, lens(exposure)); });
        if (!projected) return std::nullopt;
        const Vec2f offset = projected->window * (1 / zoom(exposure)) - window_corner;
        // A pose may scale: a beam's section is its volume over its length.
        const float section = std::abs(pose.determinant()) /
                              length(pose.vector(normalize(local - projected->origin)));
        return Sighting{
            {offset.x / pixel_step.x, offset.y / pixel_step.y},
            pose.point(projected->origin),
            projected->magnification / (pixel_area() * square(zoom(exposure)) * section)};
    }

    /// A panorama's edges meet, so the pixel filter reaches across them.
    Vec2f in_frame(Vec2f raster) const {
        const auto* panorama = std::get_if<Panorama>(&projection);
        if (panorama == nullptr) return raster;
        const Vec2f window = panorama->folded(raster * pixel_step);
        return {window.x / pixel_step.x, window.y / pixel_step.y};
    }

    /// Roughly the area that a pixel covers at this distance.
    float footprint(float distance) const {
        const bool is_parallel =
            match(projection, [](const auto& kind) { return kind.is_parallel; });
        const float spread = std::holds_alternative<Panorama>(projection) ? 4 * pi : 1;
        return pixel_area() * (is_parallel ? 1 : spread * square(distance));
    }

private:
    float pixel_area() const { return std::abs(pixel_step.x * pixel_step.y); }

    float zoom(const Exposure& exposure) const {
        return 1 + chromatic_aberration * (exposure.hero_nm - 580) * (1 / 200.0F);
    }

    LensPoint lens(const Exposure& exposure) const {
        if (lens_radius == 0) return {};
        const Vec2f disc = sample_disc(exposure.u_lens) * lens_radius;
        return {{disc.x, disc.y, 0}, focus_distance};
    }
};

}  // namespace balmer
