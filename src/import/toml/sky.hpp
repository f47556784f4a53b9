#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

/// The keys of every model of sky.
Words sky_keys();

model::Light read_sky(const Fields& fields, Context& context);

}  // namespace balmer::import::scene_file
