#include "html.hpp"

#include <algorithm>
#include <cmath>

#include "balmer/image/tone_map.hpp"

namespace balmer::study::report {

Html::Html(std::string_view text) {
    for (const char letter : text) {
        if (std::string_view("<>&\"'").contains(letter)) {
            markup_ += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            markup_ += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
}

Html Html::verbatim(std::string markup) {
    Html result;
    result.markup_ = std::move(markup);
    return result;
}

Html& Html::operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
}

Html table(const Row& headings, const std::vector<Row>& rows, std::size_t text_columns) {
    const auto line = [&](const Row& row, const char* tag) {
        Html cells;
        for (std::size_t i = 0; i < row.size(); ++i) {
            cells += html(i < text_columns ? "<{0} class=text>{1}</{0}>" : "<{0}>{1}</{0}>", tag,
                          row[i]);
        }
        return html("<tr>{}</tr>\n", cells);
    };
    Html body;
    for (const Row& row : rows) body += line(row, "td");
    return html("<div class=table><table><thead>{}</thead><tbody>{}</tbody></table></div>\n",
                line(headings, "th"), body);
}

Html facts(const std::vector<std::pair<Html, Html>>& entries) {
    Html items;
    for (const auto& [label, value] : entries) {
        if (!value.empty()) items += html("<dt>{}</dt><dd>{}</dd>", label, value);
    }
    return html("<dl>{}</dl>\n", items);
}

Html figure(const Html& drawing, const Html& caption) {
    return html("<figure>{}<figcaption>{}</figcaption></figure>\n", drawing, caption);
}

Html drawing(Vec2d size, const Html& description, const Html& contents) {
    return html(R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}">{}</svg>)", size.x,
                size.y, description, contents);
}

std::string number(double value, int digits) {
    if (!std::isfinite(value)) return "–";
    const double size = std::abs(value);
    if (size == 0) return "0";
    if (size < 1e-4 || size >= 1e12) return fmt::format("{:.{}e}", value, digits - 1);
    const int decimals = std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(size))));
    std::string text = fmt::format("{:.{}f}", size, decimals);
    const auto whole = static_cast<int>(std::min(text.find('.'), text.size()));
    // A narrow space between thousands means the same in every country.
    for (int at = whole - 3; whole > 4 && at > 0; at -= 3) text.insert(at, "\u202F");
    return value < 0 ? "−" + text : text;
}

std::string round_number(double value) {
    std::string text = number(value, 9);
    if (text.contains('e')) return fmt::format("{:g}", value);
    if (text.contains('.')) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string with_unit(const std::string& value, std::string_view unit) {
    return unit.empty() ? value : fmt::format("{}\u00A0{}", value, unit);
}

std::string count_of(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", round_number(count), thing, count == 1 ? "" : "s");
}

std::string css_colour(image::DisplayColour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.x, colour.y, colour.z);
}

std::string css_colour(Vec3d rgb) {
    const auto byte = [](double linear) {
        return static_cast<std::uint8_t>(
            std::lround(255 * image::srgb_encoded(std::clamp(linear, 0.0, 1.0))));
    };
    return css_colour(image::DisplayColour{byte(rgb.x), byte(rgb.y), byte(rgb.z)});
}

}  // namespace balmer::study::report
