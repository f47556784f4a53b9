#pragma once

#include "balmer/geometry/shape.hpp"
#include "balmer/light/aim.hpp"
#include "balmer/sampling/distribution.hpp"
#include "balmer/scene/enclosure.hpp"

namespace balmer {

/// What lies on each side of a light's surface, or round a point.
struct LightSurroundings {
    Enclosure front, back;
};

/// What light paths need in order to start.
struct Aiming {
    std::span<const Target> targets;
    /// Over the local lights and then the far ones. Empty if the scene can have no caustics.
    Distribution choice;
    /// Over the local lights. Empty if all are dark.
    Distribution by_power;
    /// For each local light.
    std::span<const float> areas;
    std::span<const LightSurroundings> surroundings;
    /// Of all but the infinite planes.
    Bounds finite_bounds;
    std::span<const Id<Revolved>> planes;

    bool has_caustics() const { return !choice.shares.empty(); }
};

}  // namespace balmer
