#include "balmer/image/luminance_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "balmer/image/contours.hpp"
#include "balmer/image/srgb.hpp"
#include "balmer/spectrum/cie.hpp"

#include "drawing.hpp"

namespace balmer::image {
namespace {

constexpr Vec3f white_ink{1, 1, 1};

Vec3f linear_false_colour(double position) {
    static const auto decoded = [] {
        std::array<float, 256> levels{};
        for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = linear_from_srgb(i / 255.0);
        return levels;
    }();
    const DisplayColour colour = false_colour(position);
    return {decoded[colour.x], decoded[colour.y], decoded[colour.z]};
}

/// Stands out from the colour at that position.
Pen contour_pen(double position, double width) {
    return {position < 0.6 ? white_ink : Vec3f{}, width};
}

/// A binomial blur, so that contours follow the light and not its noise. NaNs spread only at first,
/// over the pixels that are partly black.
void smooth_positions(std::vector<float>& values, Vec2i size) {
    for (int pass = 0; pass < 4; ++pass) {
        const auto blur = [&](std::size_t start, std::size_t stride, int count) {
            float before = values[start];
            for (int i = 1; i + 1 < count; ++i) {
                float& value = values[start + i * stride];
                const float blurred = (before + 2 * value + values[start + (i + 1) * stride]) / 4;
                before = value;
                if (pass == 0 || !std::isnan(blurred)) value = blurred;
            }
        };
        for (int y = 0; y < size.y; ++y) blur(static_cast<std::size_t>(y) * size.x, 1, size.x);
        for (int x = 0; x < size.x; ++x) blur(x, size.x, size.y);
    }
}

void draw_contours(Picture& map, std::span<const float> luminances, Vec2i size,
                   const ColourScale& scale, double width) {
    // Blurring what is clamped at the scale's own ends would move their lines, and blurring what is
    // not clamped at all would spread the sun.
    const ColourScale wide{scale.lowest / 2, scale.highest * 2, scale.is_logarithmic};
    std::vector<float> positions(luminances.size());
    std::ranges::transform(luminances, positions.begin(), [&](float luminance) {
        return luminance > 0 ? static_cast<float>(wide.position(luminance)) : std::nanf("");
    });
    smooth_positions(positions, size);
    // Shorter ones are specks.
    constexpr std::size_t fewest_points = 12;
    for (const double tick : scale.ticks()) {
        const Pen pen = contour_pen(scale.position(tick), width);
        for (const Contour& contour : trace_contours(positions, size, wide.position(tick))) {
            if (contour.size() >= fewest_points) draw_line(map, contour, pen);
        }
    }
}

/// A bar of the scale's colours with its ticks, laid out in units of a digit's height.
class Legend {
public:
    static constexpr int least_height = 240;

    Legend(const ColourScale& scale, int height)
        : scale_(scale), unit_(std::clamp(height / 45.0, 10.0, 100.0)) {}

    double line_width() const { return std::max(unit_ / 16, 1.0); }

    int width() const {
        double widest = 2 * unit_;
        for (const double tick : scale_.ticks()) {
            widest = std::max(widest, text_width(label(tick), unit_));
        }
        return static_cast<int>(widest + 4.6 * unit_);
    }

    void draw(Picture& map, int start, bool with_contours) const {
        const int left = start + static_cast<int>(unit_);
        const int right = start + static_cast<int>(3 * unit_);
        const int top = static_cast<int>(3.6 * unit_);
        const int bottom = map.size.y - static_cast<int>(1.5 * unit_);
        draw_text(map, "cd/m²", {start + unit_, 2.1 * unit_}, unit_, white_ink);
        for (int y = top; y <= bottom; ++y) {
            const auto row = map.pixels.begin() + std::ptrdiff_t{y} * map.size.x;
            std::fill(row + left, row + right + 1,
                      linear_false_colour((bottom - y) / static_cast<double>(bottom - top)));
        }
        for (const double tick : scale_.ticks()) {
            const double position = scale_.position(tick);
            const double y = std::round(mix<double>(bottom, top, position));
            const auto rule = [&](double from, double to, const Pen& pen) {
                draw_line(map, std::array{Vec2d{from, y}, Vec2d{to, y}}, pen);
            };
            if (with_contours) rule(left, right, contour_pen(position, line_width()));
            rule(right + 1, right + 0.4 * unit_, {white_ink, line_width()});
            draw_text(map, label(tick), {right + 0.8 * unit_, y + unit_ / 2}, unit_, white_ink);
        }
    }

private:
    static std::string label(double tick) { return fmt::format("{:.8g}", std::abs(tick)); }

    ColourScale scale_;
    double unit_;
};

}  // namespace

std::vector<float> luminances_of(const Picture& picture) {
    std::vector<float> luminances(picture.pixels.size());
    std::ranges::transform(picture.pixels, luminances.begin(), [&](Vec3f pixel) {
        const double luminance =
            xyz_from_rec709.vector(cast<double>(pixel)).y * picture.white_luminance.value_or(1);
        return static_cast<float>(std::clamp(luminance, 0.0, 1e38));
    });
    return luminances;
}

ColourScale scale_for_luminances(std::span<const float> luminances, bool is_logarithmic) {
    std::vector<float> lit;
    std::ranges::copy_if(luminances, std::back_inserter(lit), [](float x) { return x > 0; });
    if (lit.empty()) lit.push_back(1);
    const auto quantile = [&](double share) {
        const auto place = lit.begin() + static_cast<std::ptrdiff_t>(share * lit.size());
        std::ranges::nth_element(lit, place);
        return *place;
    };
    if (is_logarithmic) return scale_covering(quantile(0.02), quantile(0.995), true);
    return scale_covering(0, quantile(0.95), false);
}

Picture luminance_map(std::span<const float> luminances, Vec2i size, const ColourScale& scale,
                      bool with_contours) {
    const int height = std::max(size.y, Legend::least_height);
    const Legend legend(scale, height);
    const Vec2i whole{size.x + legend.width(), height};
    Picture map{.frame_size = whole,
                .size = whole,
                .pixels = std::vector<Vec3f>(static_cast<std::size_t>(whole.x) * whole.y),
                .meaning = PixelMeaning::display};
    for (std::size_t i = 0; i < luminances.size(); ++i) {
        if (luminances[i] == 0) continue;
        map.pixels[i / size.x * whole.x + i % size.x] =
            linear_false_colour(scale.position(luminances[i]));
    }
    if (with_contours) draw_contours(map, luminances, size, scale, legend.line_width());
    legend.draw(map, size.x, with_contours);
    return map;
}

}  // namespace balmer::image
