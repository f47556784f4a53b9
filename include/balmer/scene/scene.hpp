#pragma once

#include <limits>

#include "balmer/scene/object.hpp"
#include "balmer/sensor/camera.hpp"

namespace balmer {

/// What a ray met first. It has no object if it left the scene.
struct Hit {
    Id<Object> object;
    Id<Instance> instance;
    ShapeLocation location;
    float distance = infinity;
};

/// Views of the flat arrays that tracing reads. Positions are in render space, which is the world
/// moved so that the camera starts at the origin, where floats are finest.
struct Scene {
    Geometry geometry;
    Palette palette;
    Table<Object> objects;
    Table<Group> groups;
    Table<Instance> instances;
    /// The materials that emitters scatter with.
    Table<Reflective> surfaces;
    Lights lights;
    std::span<const WavelengthSet> wavelength_sets;
    Camera camera;
    std::uint32_t max_bounces = std::numeric_limits<std::uint32_t>::max();

    SurfacePoint point_at(const Hit& hit, float time) const {
        const Object& object = objects[hit.object];
        const SurfacePoint point =
            point_on(geometry, object.shape, hit.location, object.needs_coordinates);
        if (!hit.instance) return point;
        const Motion& motion = instances[hit.instance].render_from_group;
        return transformed(point, motion.at(geometry.motion_keys, time));
    }
};

}  // namespace balmer
