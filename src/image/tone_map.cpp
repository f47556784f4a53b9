#include "balmer/image/tone_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <tbb/parallel_for.h>

namespace balmer::image {
namespace {

float luminance(Vec3f colour) { return dot(colour, Vec3f{0.2126F, 0.7152F, 0.0722F}); }

/// Keeps the luminance. Adding grey alone turns deep red pink, and clipping alone gives a band of
/// the spectrum one flat colour, so this takes the mean of the two.
Vec3f into_gamut(Vec3f colour) {
    const Vec3f clipped = max(colour, Vec3f{});
    if (clipped == colour) return colour;
    const float y = luminance(colour);
    if (!std::isnormal(y) || y < 0) return {};
    // Using the length of the negative part, not its largest channel, softens the crease where a
    // rainbow passes a primary.
    const auto grey = static_cast<float>(length(cast<double>(clipped - colour)));
    const Vec3f greyed = max(colour + Vec3f{grey, grey, grey}, Vec3f{}) * (y / (y + grey));
    return mix(greyed, clipped * (y / luminance(clipped)), 0.5F);
}

/// The sorted brightness of those cells of a coarse grid that are not black. Cells hide the noise
/// of a short render, and give the same answer at any resolution.
std::vector<double> cell_brightness(const Picture& picture) {
    constexpr int cells_along_longer_side = 128;
    const Vec2i size = picture.size;
    const int side = std::max(1, std::max(size.x, size.y) / cells_along_longer_side);
    std::vector<double> cells;
    for (int top = 0; top < size.y; top += side) {
        for (int left = 0; left < size.x; left += side) {
            const Vec2i end{std::min(left + side, size.x), std::min(top + side, size.y)};
            Vec3d sum;
            for (int y = top; y < end.y; ++y) {
                const Vec3f* row = &picture.pixels[static_cast<std::size_t>(y) * size.x];
                for (int x = left; x < end.x; ++x) sum += cast<double>(row[x]);
            }
            const Vec3f mean = into_gamut(cast<float>(sum / ((end.x - left) * (end.y - top))));
            // By luminance alone, a picture in deep red or blue would be driven far past white.
            const double brightness = 0.5 * luminance(mean) + 0.5 * max_component(mean);
            if (std::isnormal(brightness)) cells.push_back(brightness);
        }
    }
    std::sort(cells.begin(), cells.end());
    return cells;
}

/// The sRGB curve from 0 to 255, tabulated by the square root, over which it is nearly straight.
class SrgbTable {
public:
    SrgbTable() {
        for (int i = 0; i <= steps; ++i) {
            levels_[i] =
                static_cast<float>(255 * srgb_encoded(square(static_cast<double>(i) / steps)));
        }
    }

    float operator()(float linear) const { return levels_[std::lrint(std::sqrt(linear) * steps)]; }

private:
    static constexpr int steps = 4096;
    std::array<float, steps + 1> levels_{};
};

/// Evenly spread over [0, 1) in any small patch: the R2 sequence, in 32-bit fixed point.
float dither(std::uint32_t x, std::uint32_t y) {
    return static_cast<float>((x * 0xC13FA9A9U + y * 0x91E10DA5U) >> 24) / 256;
}

std::vector<std::uint8_t> truncated_levels(const std::vector<Vec3f>& pixels) {
    // Keeps a level that is whole but for rounding from dropping by one.
    constexpr float allowance = 1e-3F;
    std::vector<std::uint8_t> bytes;
    bytes.reserve(pixels.size() * 3);
    for (const Vec3f pixel : pixels) {
        const Vec3f clamped = min(max({}, pixel), {1, 1, 1});
        for (int channel = 0; channel < 3; ++channel)
            bytes.push_back(static_cast<std::uint8_t>(255 * clamped[channel] + allowance));
    }
    return bytes;
}

}  // namespace

double srgb_encoded(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

double automatic_exposure(const Picture& picture) {
    if (const auto held = picture.attributes.find(held_exposure_attribute);
        held != picture.attributes.end()) {
        const float* gain = get_if<float>(&held->second);
        if (gain != nullptr && std::isnormal(*gain) && *gain > 0) return *gain;
    }
    const std::vector<double> cells = cell_brightness(picture);
    if (cells.empty()) return 1;

    // The brightest tenth may be lamps and windows, and what is far darker is background.
    const double highlight = cells[cells.size() * 9 / 10];
    const auto first_lit = std::lower_bound(cells.begin(), cells.end(), highlight / 100);
    const double typical = first_lit[(cells.end() - first_lit) / 2];
    // Halfway between putting the one at middle grey and the other a little under white.
    return std::sqrt(0.18 / typical * 0.6 / highlight);
}

Vec3f tone_curve(Vec3f colour) {
    if (!is_finite(colour)) return {};
    constexpr float brightest = 1e12F;
    colour = into_gamut(colour * std::min(1.0F, brightest / max_component(abs(colour))));

    constexpr float knee = 0.55F;
    const float peak = max_component(colour);
    if (peak <= knee) return colour;

    // A hyperbola that leaves the identity at its slope and tends to 1. It scales all channels
    // alike, to keep the hue.
    const float shown = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
    // The light that the shoulder takes off shows as whiteness. Blending square roots keeps blue
    // from turning purple, and orange pink, as they do in a linear blend.
    constexpr float half_white_excess = 5;
    const float whiteness = (peak - shown) / (peak - shown + half_white_excess);
    const auto whiten = [&](float channel) {
        return shown * square(mix(std::sqrt(channel / peak), 1.0F, whiteness));
    };
    return {whiten(colour.x), whiten(colour.y), whiten(colour.z)};
}

std::vector<std::uint8_t> tone_map(const Picture& picture, double exposure) {
    if (picture.meaning == PixelMeaning::levels) return truncated_levels(picture.pixels);
    const SrgbTable srgb;
    std::vector<std::uint8_t> bytes(picture.pixels.size() * 3);
    tbb::parallel_for(0, picture.size.y, [&](int y) {
        for (int x = 0; x < picture.size.x; ++x) {
            const std::size_t i = static_cast<std::size_t>(y) * picture.size.x + x;
            const Vec3f exposed = cast<float>(cast<double>(picture.pixels[i]) * exposure);
            const Vec3f shown = picture.meaning == PixelMeaning::display
                                    ? min(max(exposed, {}), {1, 1, 1})
                                    : tone_curve(exposed);
            const float offset = dither(x, y);
            for (int channel = 0; channel < 3; ++channel) {
                bytes[3 * i + channel] = static_cast<std::uint8_t>(srgb(shown[channel]) + offset);
            }
        }
    });
    return bytes;
}

}  // namespace balmer::image
