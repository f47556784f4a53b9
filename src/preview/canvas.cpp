#include "canvas.hpp"

#include <array>
#include <ranges>

#include <stb_easy_font.h>
#include <tbb/parallel_for.h>

namespace balmer::preview {
namespace {

constexpr int font_scale = 2;
/// Stand-ins for the signs that stb's font lacks.
constexpr char squared_sign = 1, plus_minus_sign = 2;

/// One byte for each letter.
std::string letters_of(std::string_view text) {
    std::string letters;
    for (; !text.empty(); text.remove_prefix(1)) {
        const auto byte = static_cast<unsigned char>(text.front());
        if (text.starts_with("²")) {
            letters += squared_sign;
        } else if (text.starts_with("±")) {
            letters += plus_minus_sign;
        } else if ((byte & 0xC0) != 0x80) {
            letters += byte >= ' ' && byte <= '~' ? text.front() : '?';
        }
    }
    return letters;
}

/// In the font's own pixels.
struct Letter {
    std::vector<PixelRegion> strokes;
    int advance = 0;
};

Letter letter_of(char code) {
    if (code == squared_sign)
        return {{{{0, -1}, {2, 1}}, {{2, 0}, {1, 1}}, {{1, 1}, {1, 1}}, {{0, 2}, {3, 1}}}, 4};
    if (code == plus_minus_sign) return {{{{0, 2}, {5, 1}}, {{2, 0}, {1, 5}}, {{0, 6}, {5, 1}}}, 6};
    struct Corner {
        float x, y, z;
        std::uint32_t colour;
    };
    std::array<std::array<Corner, 4>, 32> quads{};
    std::array<char, 2> text{code, '\0'};
    const int count = stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(), sizeof(quads));
    Letter letter{.advance = stb_easy_font_width(text.data())};
    for (const auto& quad : std::span(quads).first(count)) {
        const Vec2i start = cast<int>(Vec2f{quad[0].x, quad[0].y});
        letter.strokes.push_back({start, cast<int>(Vec2f{quad[2].x, quad[2].y}) - start});
    }
    return letter;
}

/// The run of `from` pixels that one of `to` covers. It is never empty.
std::pair<int, int> covered_by(int pixel, int to, int from) {
    const auto edge = [&](int at) { return static_cast<int>(std::int64_t{at} * from / to); };
    return {edge(pixel), std::max(edge(pixel + 1), edge(pixel) + 1)};
}

}  // namespace

Canvas::Canvas(Vec2i size, Ink ink)
    : size_(size), pixels_(PixelRegion{{}, size}.pixel_count(), ink) {}

template <class Paint>
void Canvas::for_each_row(const PixelRegion& box, Paint paint) {
    const int left = std::max(box.origin.x, 0);
    const int right = std::min(box.origin.x + box.size.x, size_.x);
    if (left >= right) return;
    for (int y = std::max(box.origin.y, 0); y < std::min(box.origin.y + box.size.y, size_.y); ++y)
        paint(std::span(pixels_).subspan(std::size_t{1} * y * size_.x + left, right - left));
}

void Canvas::fill(const PixelRegion& box, Ink ink) {
    for_each_row(box, [&](std::span<Ink> row) { std::ranges::fill(row, ink); });
}

void Canvas::darken(const PixelRegion& box) {
    for_each_row(box, [](std::span<Ink> row) {
        for (Ink& ink : row) ink = ink >> 3 & 0x1F1F1F;
    });
}

void Canvas::outline(const PixelRegion& box, Ink ink) {
    const auto [x, y] = box.origin;
    for (const int row : {y - 1, y + box.size.y}) fill({{x - 1, row}, {box.size.x + 2, 1}}, ink);
    for (const int column : {x - 1, x + box.size.x}) fill({{column, y}, {1, box.size.y}}, ink);
}

void Canvas::stretch(const Swatch& swatch, const PixelRegion& box) {
    std::vector<std::pair<int, int>> columns;
    for (int x = 0; x < std::min(box.size.x, size_.x - box.origin.x); ++x)
        columns.push_back(covered_by(x, box.size.x, swatch.size.x));
    tbb::parallel_for(0, std::min(box.size.y, size_.y - box.origin.y), [&](int y) {
        const auto [top, bottom] = covered_by(y, box.size.y, swatch.size.y);
        Ink* ink = &pixels_[PixelRegion{{}, size_}.index_of(box.origin + Vec2i{0, y})];
        for (const auto& [left, right] : columns) {
            Vec3f sum;
            for (int row = top; row < bottom; ++row) {
                const std::uint8_t* bytes =
                    &swatch.bytes[3 * (std::size_t{1} * row * swatch.size.x + left)];
                for (int x = left; x < right; ++x, bytes += 3)
                    sum += cast<float>(image::DisplayColour{bytes[0], bytes[1], bytes[2]});
            }
            const Vec3f mean = sum / static_cast<float>((bottom - top) * (right - left));
            *ink++ = ink_of(cast<std::uint8_t>(mean + Vec3f{0.5F, 0.5F, 0.5F}));
        }
    });
}

void Canvas::write(std::string_view text, Vec2i corner, Ink ink) {
    constexpr int leading = 4;
    corner.y += leading;
    for (const char code : letters_of(text)) {
        const Letter letter = letter_of(code);
        for (const PixelRegion& stroke : letter.strokes)
            fill({corner + stroke.origin * font_scale, stroke.size * font_scale}, ink);
        corner.x += letter.advance * font_scale;
    }
}

int Canvas::width_of(std::string_view text) {
    int width = 0;
    for (const char code : letters_of(text)) width += letter_of(code).advance * font_scale;
    return width;
}

std::vector<std::string> Canvas::lines_of(std::string_view text, int width) {
    std::vector<std::string> lines;
    for (const auto paragraph : std::views::split(text, '\n')) {
        lines.emplace_back();
        int used = 0;
        for (const char byte : paragraph) {
            lines.back() += byte;
            used += width_of({&byte, 1});
            if (used <= width || lines.back().size() == 1) continue;
            const std::size_t space = lines.back().rfind(' ');
            const std::size_t cut =
                space == std::string::npos ? lines.back().size() - 1 : space + 1;
            std::string rest = lines.back().substr(cut);
            lines.back().resize(cut);
            used = width_of(rest);
            lines.push_back(std::move(rest));
        }
    }
    return lines;
}

}  // namespace balmer::preview
