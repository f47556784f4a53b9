#pragma once

#include <variant>

#include "balmer/geometry/shape.hpp"
#include "balmer/light/lights.hpp"
#include "balmer/material/emissive.hpp"
#include "balmer/material/reflective.hpp"
#include "balmer/scene/enclosure.hpp"
#include "balmer/scene/visibility.hpp"

namespace balmer {

struct Object {
    Shape shape;
    std::variant<Reflective, Emissive> material;
    /// If it is emissive, the light of its first triangle. The others' follow in order.
    Id<LocalLight> first_light;
    Boundary boundary;
    /// The share of the surface that is not holes, if it has any.
    TextureId opacity;
    Id<Relief> relief;
    Sharpness sharpness = Sharpness::none;
    /// Whether a shadow ray may get through it.
    bool is_see_through = false;
    /// Whether the material is textured or anisotropic. Coordinates cost time, so most hits skip
    /// them.
    bool needs_coordinates = false;
    bool is_meter = false;
    Visibility visibility;
};
static_assert(std::is_trivially_copyable_v<Object>);

/// A run of objects that share a space. The first group's is render space itself.
struct Group {
    std::uint32_t first_object = 0, object_count = 0;
};

/// A group placed in render space. Whatever moves is an instance too.
struct Instance {
    Id<Group> group;
    Motion render_from_group;
};

}  // namespace balmer
