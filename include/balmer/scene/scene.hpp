#pragma once

#include <limits>

#include "balmer/scene/aiming.hpp"
#include "balmer/scene/object.hpp"
#include "balmer/sensor/camera.hpp"
#include "balmer/sensor/pixel_region.hpp"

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
    /// The materials that emitters and mixes refer to.
    Table<Reflective> surfaces;
    Table<Solid> solids;
    Table<Medium> media;
    std::span<const float> grid_values;
    Lights lights;
    Aiming aiming;
    std::span<const WavelengthSet> wavelength_sets;
    Camera camera;
    Enclosure camera_enclosure;
    /// A white diffuser, which is nowhere.
    Object meter_face;
    /// Whether any object is, or is hidden from shadow rays or the camera.
    bool has_see_through = false;
    bool moves = false;
    std::uint32_t max_bounces = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t free_sharp_bounces = 0;
    /// Whether the camera sees a hole where it would see far lights.
    bool is_transparent = false;
    /// Whether it does, or any object's visibility is not plain.
    bool has_ray_rules = false;
    /// For each local light, the kinds of ray that its object is hidden from.
    std::span<const RayKinds> hidden_lights;

    /// Whether its picture needs an alpha.
    bool has_holes() const {
        return is_transparent || std::ranges::any_of(objects, [](const Object& object) {
                   return object.visibility.matte != Matte::none;
               });
    }

    /// Nothing stands for black.
    const Reflective* surface_of(const Emissive& emissive) const {
        return emissive.surface ? &surfaces[emissive.surface] : nullptr;
    }

    const Reflective* surface_of(const Object& object) const {
        return match(
            object.material, [](const Reflective& reflective) { return &reflective; },
            [&](const Emissive& emissive) { return surface_of(emissive); });
    }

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
