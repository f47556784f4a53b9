#pragma once

#include "balmer/model/sun_position.hpp"

#include "fields.hpp"

namespace balmer::import::scene_file {

/// Adds the keys that place the sun.
Words with_sun_keys(Words keys);

bool has_sun_position(const Fields& fields);

/// From its angles, or from a place and a time.
model::SunPosition read_sun_position(const Fields& fields);

}  // namespace balmer::import::scene_file
