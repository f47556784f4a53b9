#pragma once

#include <optional>
#include <vector>

#include "balmer/math/vector.hpp"

// The terms of a classic ray tracer. Colours are plain triples with no unit, which multiply channel
// by channel and are shown as they are.

namespace balmer::model {

/// Of reflections and refractions in a row, in any scene.
inline constexpr int deepest_recursion = 100;

struct PhongMaterial {
    Vec3f ambient, diffuse{1, 1, 1};
    /// Scales both the highlight and the mirrored ray.
    Vec3f specular;
    /// Zero for no highlight.
    float exponent = 5;
    Vec3f transmission;
    float ior = 1;

    friend bool operator==(const PhongMaterial&, const PhongMaterial&) = default;
};

struct PhongLight {
    Vec3f colour;
    /// Without one it is infinitely far, and does not fade with distance.
    std::optional<Vec3d> position;
    /// The unit vector that its light travels along, or a spot's axis.
    Vec3d direction{0, 0, 1};
    /// From the axis. It fades evenly with the cosine between them.
    double inner_degrees = 180, outer_degrees = 180;
};

/// What a scene says in those terms. Its other members hold the nearest physical equivalent.
struct PhongScene {
    /// One for each of the scene's materials.
    std::vector<PhongMaterial> materials;
    std::vector<PhongLight> lights;
    Vec3f ambient, background;
    int max_depth = 5;
    int samples_per_pixel = 1;
};

}  // namespace balmer::model
