#pragma once

#include <string>

#include "balmer/image/false_colour.hpp"

#include "field.hpp"

namespace balmer::study::report {

/// The field in false colour, clear where it has no value, as the data URL of a PNG.
std::string false_colour_url(const Field& field, const image::ColourScale& scale, Vec2i pixels);

/// All the false colours, rising from the bottom.
std::string colour_bar_url();

}  // namespace balmer::study::report
