#pragma once

#include "canvas.hpp"
#include "tracing.hpp"

// What is drawn over the picture.

namespace balmer::preview {

inline constexpr int status_height = Canvas::line_height + 6;

/// Along the bottom. `right` gives way if there is no room for both.
void draw_status(Canvas& canvas, std::string_view left, std::string_view right);

/// Along the top.
void draw_error(Canvas& canvas, std::string_view message);

void draw_help(Canvas& canvas);

/// On the right, for luminances.
void draw_legend(Canvas& canvas, const image::ColourScale& scale);

/// "123 cd/m² ±0.4%, x 0.3127, y 0.3290, 6504 K", less what the light does not have.
std::string figures_of(const SpotReading& reading);

/// In a bottom corner that the pointer is not in.
void draw_reading(Canvas& canvas, const SpotReading& reading, Vec2i pointer);

}  // namespace balmer::preview
