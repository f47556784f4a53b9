#pragma once

#include <optional>

#include "balmer/model/light.hpp"
#include "balmer/model/material.hpp"

#include "context.hpp"
#include "statement.hpp"

namespace balmer::import::pbrt {

/// Nothing if the light is black.
std::optional<model::Light> read_light(Statement& statement, const Transformd& world_from_light,
                                       Context& context);

struct AreaLight {
    /// With no surface yet, and a luminance that leaves `power` out.
    model::Emissive emissive;
    /// In lumens. pbrt gives this much to each quadric, triangle and patch.
    std::optional<double> power;
};

AreaLight read_area_light(Statement& statement, Context& context);

}  // namespace balmer::import::pbrt
