#pragma once

#include "media.hpp"

namespace balmer::import::mitsuba {

/// Mitsuba's x runs to the left of a camera's or a projector's picture.
inline constexpr Transformd x_to_the_right = scaling({-1, 1, 1});

/// How far a picture of this size reaches each way in the plane z = 1.
Vec2d read_half_extent(Plugin& plugin, Vec2i size);

/// Sets the scene's camera, film and sample count.
void read_sensor(Plugin& sensor, Context& context, Media& media);

}  // namespace balmer::import::mitsuba
