#pragma once

// For programs that build a scene themselves. Unlike a reader, these check no values.

#include <utility>

#include "balmer/import/checks.hpp"
#include "balmer/model/scene.hpp"

namespace balmer::import {

/// A pinhole camera, upright in the scene. The angle is vertical. Throws `InputError` if it looks
/// straight up or down.
inline void set_camera(model::Scene& scene, Vec3d position, Vec3d target, double fov_degrees = 40) {
    const Transformd pose = look_at(position, target, scene.up, {}, {}) * scaling({-1, 1, 1});
    scene.camera = {.world_from_camera = model::Motion::fixed(pose),
                    .projection = model::Perspective{fov_degrees},
                    .focus_distance = length(target - position)};
}

inline model::MaterialId add_material(model::Scene& scene, decltype(model::Material::kind) kind) {
    return append(scene.materials, {.kind = std::move(kind)});
}

inline void add_object(model::Scene& scene, model::Shape shape, model::MaterialId material,
                       const Transformd& world_from_shape = {}) {
    scene.objects.push_back({std::move(shape), material, model::Motion::fixed(world_from_shape)});
}

inline void add_light(model::Scene& scene, decltype(model::Light::kind) kind,
                      const Transformd& world_from_light = {}) {
    scene.lights.push_back({std::move(kind), model::Motion::fixed(world_from_light)});
}

}  // namespace balmer::import
