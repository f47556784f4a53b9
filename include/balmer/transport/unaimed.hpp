#pragma once

#include "balmer/transport/vertex.hpp"

namespace balmer {

// A lamp close to a wall, or inside a fog, makes a small, bright patch that camera paths seldom
// find. Light paths that leave the lamp unaimed and join the camera find it well. They serve the
// paths whose vertex next to the light, X, scatters broadly and that can be connected as
// caustics.hpp describes, and are weighed against shadow rays and chance hits together.

/// The stretch of a path between a local light and X.
struct FirstLeg {
    Id<LocalLight> light;
    /// At the light; 1 if it has no size.
    float cosine = 0;
    float length_squared = 0;
    /// The density with which X would scatter towards the light, per solid angle.
    float scatter_pdf = 0;
};

/// A light path does not know how X scatters the other way, so unless the camera sees X both sides
/// take it to be diffuse.
inline float presumed_pdf(const Vertex& vertex, Vec3f towards_light) {
    return vertex.is_in_medium() ? inv_pi / 4 : vertex.cosine(towards_light) * inv_pi;
}

/// The weight of the light path. `rivalry` is that of connection, as in caustics.hpp.
inline float unaimed_share(const Scene& scene, const FirstLeg& leg, float rivalry) {
    // A splat is noisier than its density suggests, since it is not stratified within its pixel.
    constexpr float handicap = 0.25F;
    // Stands for the chance that a shadow ray goes to this light, where the light matters.
    constexpr float light_choice = 0.5F;
    const LightOutlet& outlet = scene.aiming.outlets[leg.light.index];
    const float falloff = leg.cosine / leg.length_squared;
    const float ratio = handicap * rivalry * outlet.paths_per_steradian * falloff /
                        (outlet.area * falloff + light_choice / leg.scatter_pdf);
    return ratio > 0 ? 1 - 1 / (1 + square(ratio)) : 0;
}

}  // namespace balmer
