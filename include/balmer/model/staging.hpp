#pragma once

#include "balmer/model/scene.hpp"

namespace balmer::model {

/// Turns +z to `up`, which is +z or +y. In both, -y turns to the front of a model.
Transformd upright_for(Vec3d up);

/// A view from the front in which the objects fill the film, at time 0 and over `span`.
/// Nothing if there are none of finite size.
std::optional<Camera> framing_camera(const Scene& scene, TimeSpan span = {});

/// Whether anything is there to light the scene. Surfaces that only glow do not count.
bool has_lamps(const Scene& scene);

/// Adds a soft dome, and a key and a fill light either side of the scene's camera. They bring white
/// paint to a pixel value of about 1.
void add_studio_lights(Scene& scene);

/// Metal and glass are black under lights of no size. If there are no others, and they all expect
/// surroundings, this adds the same dome, as bright as suits them. Returns whether it did.
bool add_dome_to_punctual_lights(Scene& scene);

}  // namespace balmer::model
