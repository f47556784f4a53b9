#pragma once

#include <span>
#include <string_view>

#include "balmer/image/picture.hpp"

namespace balmer::image {

// Positions are in pixels from the top left, with each pixel's centre at whole numbers.

struct Pen {
    Vec3f colour;
    double width = 1;
};

void draw_line(Picture& picture, std::span<const Vec2d> points, const Pen& pen);

/// Writes numbers and "cd/m²", with digits `height` tall, from the left end of the baseline.
void draw_text(Picture& picture, std::string_view text, Vec2d start, double height, Vec3f colour);

double text_width(std::string_view text, double height);

}  // namespace balmer::image
