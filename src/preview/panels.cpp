#include "panels.hpp"

#include <array>
#include <ranges>

#include <fmt/core.h>

#include "balmer/image/tone_map.hpp"
#include "balmer/spectrum/cie.hpp"
#include "balmer/study/metrics.hpp"

namespace balmer::preview {
namespace {

constexpr Ink bright = 0xF0F0F0;
constexpr Ink dim = 0xA0A0A0;
constexpr int margin = 10;
constexpr int line = Canvas::line_height;

constexpr auto controls = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"drag", "orbit"},
    {"right or Shift drag", "pan"},
    {"wheel", "move in and out"},
    {"Ctrl wheel", "zoom the lens"},
    {"click", "focus there, and orbit at that depth"},
    {"[  ]", "close or open the aperture"},
    {"R", "back to the scene's camera"},
    {"-  +  0", "darker, brighter, the scene's exposure"},
    {"F", "false colour"},
    {"M", "show or hide the spot meter"},
    {"L", "print the spot's spectrum"},
    {"C", "print and copy the camera as TOML"},
    {"S", "save the picture"},
    {"H", "show or hide this help"},
    {"Q", "quit"},
});

/// Four figures, without an exponent for everyday amounts.
std::string amount_text(double amount) {
    return amount >= 1e4 && amount < 1e7 ? fmt::format("{:.0f}", amount)
                                         : fmt::format("{:.4g}", amount);
}

Ink ink_of_wavelength(double nm) {
    // The ends of the spectrum are too dark to see at their own brightness.
    const Vec3f rgb = cast<float>(rec709_from_xyz.vector(cie_xyz(std::clamp(nm, 420.0, 650.0))));
    const Vec3f shown = image::tone_curve(rgb / max_component(rgb));
    const auto level = [](float linear) {
        return static_cast<std::uint8_t>(255 * image::srgb_encoded(linear));
    };
    return ink_of({level(shown.x), level(shown.y), level(shown.z)});
}

/// Outside these bands few wavelengths are drawn, and their noise would dwarf the rest.
constexpr int first_plotted = 4, plotted_count = 81;
constexpr int bar_width = 5;

/// The tallest bar is `peak`, and the wavelengths are named below the box.
void draw_spectrum(Canvas& canvas, std::span<const double> radiance, double peak,
                   const PixelRegion& box) {
    const int base = box.origin.y + box.size.y;
    canvas.fill({{box.origin.x, base}, {box.size.x, 1}}, dim);
    for (int band = 0; band < std::ssize(radiance); ++band) {
        const double nm = SpotReading::bands.centre_nm(first_plotted + band);
        const int x = box.origin.x + band * bar_width;
        const int height = peak > 0 ? static_cast<int>(radiance[band] / peak * box.size.y) : 0;
        canvas.fill({{x, base - height}, {bar_width, height}}, ink_of_wavelength(nm));
        if (std::fmod(nm, 100) != 0) continue;
        canvas.fill({{x + 1, base}, {3, 4}}, dim);
        const std::string label = fmt::format("{}", nm);
        canvas.write(label, {x + 2 - Canvas::width_of(label) / 2, base + 4}, dim);
    }
}

}  // namespace

void draw_status(Canvas& canvas, std::string_view left, std::string_view right) {
    const auto [width, height] = canvas.size();
    canvas.fill({{0, height - status_height}, {width, status_height}}, 0x101010);
    canvas.write(left, {margin, height - line - 2}, bright);
    const int start = width - margin - Canvas::width_of(right);
    if (start > Canvas::width_of(left) + 3 * margin)
        canvas.write(right, {start, height - line - 2}, dim);
}

void draw_error(Canvas& canvas, std::string_view message) {
    // A caret under a quoted line would point amiss in a font of varying width.
    if (message.ends_with(" ^")) message = message.substr(0, message.rfind('\n'));
    const std::vector<std::string> lines = Canvas::lines_of(message, canvas.size().x - 2 * margin);
    canvas.fill({{}, {canvas.size().x, line * static_cast<int>(lines.size()) + margin}}, 0x801010);
    for (int i = 0; i < std::ssize(lines); ++i)
        canvas.write(lines[i], {margin, margin / 2 + line * i}, bright);
}

void draw_help(Canvas& canvas) {
    int indent = 0;
    int width = 0;
    for (const auto& [control, effect] : controls) {
        indent = std::max(indent, Canvas::width_of(control) + 2 * margin);
        width = std::max(width, Canvas::width_of(effect));
    }
    canvas.darken(
        {{margin, margin},
         {indent + width + 2 * margin, line * static_cast<int>(controls.size()) + margin}});
    Vec2i corner{2 * margin, margin + margin / 2};
    for (const auto& [control, effect] : controls) {
        canvas.write(control, corner, bright);
        canvas.write(effect, corner + Vec2i{indent, 0}, dim);
        corner.y += line;
    }
}

void draw_legend(Canvas& canvas, const image::ColourScale& scale) {
    constexpr int bar = 20;
    constexpr int height = 240;
    constexpr std::string_view unit = "cd/m²";
    int width = Canvas::width_of(unit);
    for (const double tick : scale.ticks())
        width = std::max(width, bar + margin + Canvas::width_of(amount_text(tick)));
    const int left = canvas.size().x - width - 2 * margin;
    const int bottom = 2 * margin + line + margin + height;
    canvas.darken({{left - margin, margin}, {width + 2 * margin, bottom + margin / 2}});
    canvas.write(unit, {left, margin + margin / 2}, bright);
    for (int y = 0; y <= height; ++y)
        canvas.fill({{left, bottom - y}, {bar, 1}}, ink_of(image::false_colour(1.0 * y / height)));
    for (const double tick : scale.ticks()) {
        const int y = bottom - static_cast<int>(scale.position(tick) * height);
        canvas.fill({{left + bar, y}, {margin / 2, 1}}, bright);
        canvas.write(amount_text(tick), {left + bar + margin, y - line / 2 + 1}, bright);
    }
}

std::string figures_of(const SpotReading& reading) {
    std::string text =
        fmt::format("{} cd/m² ±{:.1f}%", amount_text(reading.xyz.y), 100 * reading.relative_error);
    if (const auto xy = study::chromaticity(reading.xyz))
        text += fmt::format(", x {:.4f}, y {:.4f}", xy->x, xy->y);
    if (const auto temperature = study::colour_temperature(reading.xyz))
        text += fmt::format(", {:.0f} K", temperature->cct);
    return text;
}

void draw_reading(Canvas& canvas, const SpotReading& reading, Vec2i pointer) {
    constexpr Vec2i plot{plotted_count * bar_width, 80};
    constexpr Vec2i size{plot.x + 2 * margin, plot.y + 4 * line + 2 * margin};
    Vec2i corner{margin, canvas.size().y - status_height - margin - size.y};
    if (pointer.x < size.x + 3 * margin && pointer.y > corner.y - 2 * margin)
        corner.x = canvas.size().x - margin - size.x;
    canvas.darken({corner, size});
    corner = corner + Vec2i{margin, margin / 2};

    const std::string figures = figures_of(reading);
    const std::size_t comma = std::min(figures.find(", "), figures.size());
    canvas.write(figures.substr(0, comma), corner, bright);
    constexpr std::string_view busy = "measuring";
    if (!reading.is_final)
        canvas.write(busy, corner + Vec2i{plot.x - Canvas::width_of(busy), 0}, dim);
    canvas.write(figures.substr(std::min(comma + 2, figures.size())), corner + Vec2i{0, line}, dim);
    const auto plotted = std::span(reading.radiance).subspan(first_plotted, plotted_count);
    const auto peak = std::ranges::max_element(plotted);
    if (*peak > 0) {
        const double nm = SpotReading::bands.centre_nm(first_plotted + (peak - plotted.begin()));
        canvas.write(fmt::format("{:.3g} W/(m² sr nm) at {} nm", *peak, nm),
                     corner + Vec2i{0, 2 * line}, dim);
    }
    draw_spectrum(canvas, plotted, *peak, {corner + Vec2i{0, 3 * line + 6}, plot});
}

}  // namespace balmer::preview
