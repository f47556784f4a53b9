#pragma once

#include "context.hpp"
#include "plugin.hpp"

namespace balmer::import::mitsuba {

/// Warns if the sensor sees what Mitsuba would clip away, or the back of a surface that Mitsuba
/// would show black. The scene's meshes must have been read.
void warn_of_other_view(Plugin& sensor, Context& context);

}  // namespace balmer::import::mitsuba
