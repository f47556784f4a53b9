#pragma once

#include "balmer/accel/accelerator.hpp"
#include "balmer/transport/shadow.hpp"

namespace balmer {

/// Moves a camera ray and its hit on through whatever lets most of the light straight past. Gives
/// the point that stops it, if any does.
inline std::optional<Vec3f> follow_to_surface(const Scene& scene, const Accelerator& accelerator,
                                              Segment& ray, Hit& hit) {
    constexpr int most_layers = 4096;
    const Wavelengths wavelengths = sample_wavelengths(scene.wavelength_sets, {0.5F, 0.5F});
    for (int layer = 0; hit.object && layer < most_layers; ++layer) {
        Vertex vertex{.point = scene.point_at(hit, ray.time),
                      .wo = -ray.direction,
                      .object = &scene.objects[hit.object]};
        if (mean(passed_share(scene, wavelengths, vertex, rays::camera)) <= 0.5F)
            return vertex.point.position;
        ray.origin = vertex.point.lifted(ray.direction);
        accelerator.intersect({&ray, 1}, {&hit, 1});
    }
    return std::nullopt;
}

}  // namespace balmer
