#include "drawing.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace balmer::image {
namespace {

/// Part of an ellipse, in degrees anticlockwise from +x. With no radii it is a point.
struct Arc {
    double x, y, x_radius = 0, y_radius = 0, from = 0, to = 0;
};

/// One stroke, which joins its arcs with straight lines. y is up, and a digit is 10 units tall.
struct Glyph {
    std::string_view text;
    std::vector<Arc> stroke;
    double advance = 8.2;
};

const std::vector<Glyph> glyphs{
    {"0", {{3, 6.6, 2.8, 3.4, 0, 180}, {3, 3.4, 2.8, 3.4, 180, 360}, {5.8, 6.6}}},
    {"1", {{1.2, 8}, {3.6, 10}, {3.6, 0}}},
    {"2", {{3, 7.3, 2.7, 2.7, 165, -35}, {0.3, 0}, {5.9, 0}}},
    {"3", {{3, 7.65, 2.5, 2.35, 155, -90}, {3, 2.65, 2.8, 2.65, 90, -160}}},
    {"4", {{4.6, 0}, {4.6, 10}, {0, 2.8}, {6.2, 2.8}}},
    {"5", {{5.4, 10}, {1.4, 10}, {2.9, 3.2, 2.9, 3.2, 135, -150}}},
    {"6", {{3, 3.1, 2.8, 3.1, 180, 540}, {4.2, 4.5, 4, 5.5, 180, 75}}},
    {"7", {{0.2, 10}, {5.8, 10}, {2, 0}}},
    {"8", {{3, 7.65, 2.4, 2.35, -90, 270}, {3, 2.65, 2.8, 2.65, 90, 450}}},
    {"9", {{3, 6.9, 2.8, 3.1, 0, 360}, {1.8, 5.5, 4, 5.5, 0, -105}}},
    {".", {{1, 0.3, 0.3, 0.3, 0, 360}}, 4.2},
    {"-", {{0.5, 4}, {4.5, 4}}, 7},
    {"+", {{0, 4.5}, {6, 4.5}, {3, 4.5}, {3, 7.5}, {3, 1.5}}},
    {"e", {{0.4, 3.5}, {3, 3.5, 2.7, 3.5, 0, 320}}},
    {"c", {{3.2, 3.5, 2.9, 3.5, 45, 315}}, 7.4},
    {"d", {{3, 3.5, 2.7, 3.5, 0, 360}, {5.7, 10}, {5.7, 0}}},
    {"/", {{0, -1}, {3.6, 10.5}}, 6},
    {"m", {{0, 7}, {0, 0}, {2, 5, 2, 2, 180, 0}, {4, 0}, {6, 5, 2, 2, 180, 0}, {8, 0}}, 10},
    {"²", {{1.8, 10, 1.6, 1.6, 165, -35}, {0.2, 6}, {3.6, 6}}, 6},
};

std::vector<const Glyph*> glyphs_of(std::string_view text) {
    std::vector<const Glyph*> found;
    for (; !text.empty(); text.remove_prefix(1)) {
        for (const Glyph& glyph : glyphs) {
            if (text.starts_with(glyph.text)) found.push_back(&glyph);
        }
    }
    return found;
}

double distance_to_segment(Vec2d point, Vec2d start, Vec2d end) {
    const Vec2d along = end - start;
    const Vec2d offset = point - start;
    const double share = (offset.x * along.x + offset.y * along.y) /
                         std::max(square(along.x) + square(along.y), 1e-12);
    const Vec2d gap = offset - along * std::clamp(share, 0.0, 1.0);
    return std::sqrt(square(gap.x) + square(gap.y));
}

}  // namespace

void draw_line(Picture& picture, std::span<const Vec2d> points, const Pen& pen) {
    const double reach = pen.width / 2 + 0.5;
    // Each pixel is inked once, or the joints would be heavier than the rest.
    std::unordered_map<std::size_t, double> coverage;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2d start = points[i - 1];
        const Vec2d end = points[i];
        const double right = std::min(std::max(start.x, end.x) + reach, picture.size.x - 1.0);
        const double bottom = std::min(std::max(start.y, end.y) + reach, picture.size.y - 1.0);
        const int left = static_cast<int>(std::max(std::min(start.x, end.x) - reach, 0.0));
        const int top = static_cast<int>(std::max(std::min(start.y, end.y) - reach, 0.0));
        for (int y = top; y <= bottom; ++y) {
            for (int x = left; x <= right; ++x) {
                const double inside =
                    reach - distance_to_segment(cast<double>(Vec2i{x, y}), start, end);
                if (inside <= 0) continue;
                double& covered = coverage[static_cast<std::size_t>(y) * picture.size.x + x];
                covered = std::clamp(inside, covered, 1.0);
            }
        }
    }
    for (const auto& [pixel, covered] : coverage) {
        // Blending square roots gives dark and light lines the same weight to the eye.
        for (int channel = 0; channel < 3; ++channel) {
            float& value = picture.pixels[pixel][channel];
            value = square(
                mix(std::sqrt(value), std::sqrt(pen.colour[channel]), static_cast<float>(covered)));
        }
    }
}

void draw_text(Picture& picture, std::string_view text, Vec2d start, double height, Vec3f colour) {
    const double unit = height / 10;
    for (const Glyph* glyph : glyphs_of(text)) {
        std::vector<Vec2d> points;
        for (const Arc& arc : glyph->stroke) {
            const int steps = 1 + static_cast<int>(std::abs(arc.to - arc.from) / 10);
            for (int i = 0; i <= steps; ++i) {
                const double angle = radians(mix(arc.from, arc.to, i / static_cast<double>(steps)));
                points.push_back(start + Vec2d{arc.x + arc.x_radius * std::cos(angle),
                                               -arc.y - arc.y_radius * std::sin(angle)} *
                                             unit);
            }
        }
        draw_line(picture, points, {colour, 1.35 * unit});
        start.x += glyph->advance * unit;
    }
}

double text_width(std::string_view text, double height) {
    double width = 0;
    for (const Glyph* glyph : glyphs_of(text)) width += glyph->advance * height / 10;
    return width;
}

}  // namespace balmer::image
