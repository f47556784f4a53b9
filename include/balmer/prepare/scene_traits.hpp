#pragma once

#include <algorithm>

#include "balmer/light/emitter_point.hpp"
#include "balmer/scene/scene.hpp"

namespace balmer {

/// Whether any material of this kind passes the test, the parts of mixes included.
template <class Kind, class Test>
bool has_material(const Scene& scene, Test test) {
    const auto passes = [&](const Reflective* material) {
        const Kind* kind = std::get_if<Kind>(material);
        return kind != nullptr && test(*kind);
    };
    return std::ranges::any_of(scene.surfaces, [&](const auto& part) { return passes(&part); }) ||
           std::ranges::any_of(scene.objects, [&](const Object& object) {
               return passes(scene.surface_of(object));
           });
}

inline bool fluoresces(const Scene& scene) {
    return has_material<Fluorescent>(scene, [](const Fluorescent&) { return true; });
}

inline bool has_lamp_of_no_size(const Scene& scene) {
    return std::ranges::any_of(scene.lights.local, [&](const LocalLight& light) {
        return sample_emitter(light, scene.geometry, 0, {0.5F, 0.5F}).area == 0;
    });
}

/// Whether some light can be found only from the lamps' side.
inline bool needs_light_paths(const Scene& scene) {
    // Camera paths do hit the sun and other small discs, but too rarely to be of use.
    const auto is_small = [](const FarLight& light) {
        return std::holds_alternative<DistantLight>(light);
    };
    return scene.aiming.has_caustics() &&
           (std::ranges::any_of(scene.lights.far, is_small) || has_lamp_of_no_size(scene));
}

}  // namespace balmer
