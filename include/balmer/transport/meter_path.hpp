#pragma once

#include "balmer/sensor/meter.hpp"
#include "balmer/transport/camera_path.hpp"

namespace balmer {

// A meter's path is a camera path that no light path is connected to. So it begins as if it had
// bounced once already, and gathers photons wherever it scatters broadly. The scene's limit on
// bounces must allow for that one.

/// Independently scrambled estimates of each reading, whose spread gives its error.
inline constexpr std::uint32_t replicate_count = 16;

/// A meter that is clear of any surface that it lay on.
struct PlacedMeter : Meter {
    Enclosure enclosure;
};

/// Starts a path, whose key, target and patience are set, that reads the radiance along `ray`.
inline void start_meter_path(CameraPath& path, const Scene& scene, const Segment& ray,
                             const Enclosure& enclosure, Vec2f u_wavelengths) {
    path.ray.time = ray.time;
    path.draw_wavelengths(scene, u_wavelengths);
    path.begin(ray.origin, ray.direction, enclosure);
    path.bounces = 1;
}

/// Makes a path that has just started read the irradiance on a face at its origin, square to its
/// direction. The face is its first vertex: a white diffuser that nothing else can hit.
inline void read_irradiance(CameraPath& path) {
    path.is_at_meter = true;
    path.free_bounces = 1;
    path.film_weight = pi;
}

inline void start_reading(CameraPath& path, const Scene& scene, const PlacedMeter& meter,
                          const Sample& u, float time) {
    start_meter_path(path, scene, {meter.position, meter.sample_direction(u.pair), time},
                     meter.enclosure, {u.third, u.fourth});
    if (meter.kind != MeterKind::luminance) read_irradiance(path);
}

inline Outcome meet_meter(const Scene& scene, CameraPath& path, Vertex& vertex) {
    const Vec3f normal = path.ray.direction;
    path.is_at_meter = false;
    vertex = {.point = {path.ray.origin, normal, normal},
              .object = &scene.meter_face,
              .material = scene.surface_of(scene.meter_face)};
    vertex.face(normal);
    return Outcome::scatters;
}

}  // namespace balmer
