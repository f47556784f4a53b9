#include "enclosures.hpp"

#include <algorithm>
#include <ranges>

#include <tbb/parallel_for.h>

#include "balmer/light/emitter_point.hpp"

namespace balmer {
namespace {

/// Calls `cross(object, to_front)` for each surface on the segment, opaque or not.
template <class Cross>
void for_each_boundary(const Scene& scene, const Accelerator& accelerator, Segment segment,
                       Cross cross) {
    constexpr int most_crossings = 4096;
    for (int i = 0; i < most_crossings; ++i) {
        Hit hit;
        accelerator.intersect({&segment, 1}, {&hit, 1});
        if (!hit.object) return;
        const SurfacePoint point = scene.point_at(hit, segment.time);
        cross(scene.objects[hit.object], dot(segment.direction, point.normal) > 0);
        if (!segment.restart_at(point.lifted(segment.direction))) return;
    }
}

const Revolved* plane_of(const Scene& scene, const Object& object) {
    const auto* id = std::get_if<Id<Revolved>>(&object.shape);
    if (id == nullptr) return nullptr;
    const Revolved& shape = scene.geometry.revolved[*id];
    return std::holds_alternative<Plane>(shape.profile) ? &shape : nullptr;
}

/// A ray leaves every other solid, but may stay behind a plane for ever.
Enclosure behind_planes(const Scene& scene) {
    Enclosure enclosure;
    for (const Object& object : scene.objects) {
        const Revolved* plane = plane_of(scene, object);
        if (plane != nullptr && (plane->unit_from_object.origin.z < 0) != plane->flipped)
            enclosure.move_to(object.boundary, false, true);
    }
    return enclosure;
}

}  // namespace

Enclosure camera_enclosure(const Scene& scene, const Accelerator& accelerator) {
    // A little off the vertical, which so often runs along an edge.
    const Vec3f up = normalize(scene.camera.render_from_camera.at(scene.geometry.motion_keys, 0)
                                   .vector({0.013F, 1, 0.021F}));
    std::vector<std::pair<Boundary, bool>> crossings;
    for_each_boundary(scene, accelerator, {{}, up}, [&](const Object& object, bool to_front) {
        if (plane_of(scene, object) == nullptr) crossings.emplace_back(object.boundary, to_front);
    });
    Enclosure enclosure = behind_planes(scene);
    for (const auto& [boundary, to_front] : crossings | std::views::reverse)
        enclosure.move_to(boundary, !to_front, true);
    return enclosure;
}

Enclosure enclosure_at(const Scene& scene, const Accelerator& accelerator, Vec3f point) {
    Enclosure enclosure = scene.camera_enclosure;
    for_each_boundary(scene, accelerator, Segment::between({}, point, 0),
                      [&](const Object& object, bool to_front) {
                          enclosure.move_to(object.boundary, to_front, true);
                      });
    return enclosure;
}

std::vector<LightSurroundings> light_surroundings(const Scene& scene,
                                                  const Accelerator& accelerator) {
    std::vector<LightSurroundings> result(scene.lights.local.size());
    tbb::parallel_for(std::size_t{0}, result.size(), [&](std::size_t i) {
        const SurfacePoint point =
            sample_emitter(scene.lights.local[{static_cast<std::uint32_t>(i)}], scene.geometry, 0,
                           {0.43F, 0.61F})
                .point;
        result[i] = {enclosure_at(scene, accelerator, point.lifted(point.normal)),
                     enclosure_at(scene, accelerator, point.lifted(-point.normal))};
    });
    return result;
}

std::vector<LightSurroundings> find_enclosures(Scene& scene, const Accelerator& accelerator) {
    if (scene.solids.empty()) return {};
    scene.camera_enclosure = camera_enclosure(scene, accelerator);
    std::vector<LightSurroundings> surroundings = light_surroundings(scene, accelerator);
    scene.aiming.surroundings = surroundings;
    return surroundings;
}

}  // namespace balmer
