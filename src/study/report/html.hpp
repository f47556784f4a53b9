#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fmt/core.h>

#include "balmer/image/false_colour.hpp"

namespace balmer::study::report {

/// Markup. Text is escaped as it becomes this, so no name of a user's can act as markup.
class Html {
public:
    Html() = default;
    Html(std::string_view text);
    Html(const std::string& text) : Html(std::string_view(text)) {}
    Html(const char* text) : Html(std::string_view(text)) {}

    static Html verbatim(std::string markup);

    const std::string& markup() const { return markup_; }
    bool empty() const { return markup_.empty(); }
    Html& operator+=(const Html& more);

private:
    std::string markup_;
};

/// Fills the braces of our own `pattern` with numbers, markup, or text to be escaped.
template <class... Parts>
Html html(const char* pattern, const Parts&... parts) {
    [[maybe_unused]] const auto printable = []<class Part>(const Part& part) {
        if constexpr (std::is_arithmetic_v<Part>) {
            return part;
        } else {
            return Html(part).markup();
        }
    };
    return Html::verbatim(fmt::format(fmt::runtime(pattern), printable(parts)...));
}

using Row = std::vector<Html>;

/// The first `text_columns` are set to the left, and the rest as figures.
Html table(const Row& headings, const std::vector<Row>& rows, std::size_t text_columns = 1);

/// Labels beside their values. Those with no value are left out.
Html facts(const std::vector<std::pair<Html, Html>>& entries);

Html figure(const Html& drawing, const Html& caption);
Html drawing(Vec2d size, const Html& description, const Html& contents);

/// To so many significant digits, but never rounding the units. NaN is a dash.
std::string number(double value, int digits = 3);
/// The same with no trailing zeros, for round values.
std::string round_number(double value);
std::string with_unit(const std::string& value, std::string_view unit);
/// "1 point" or "2 points".
std::string count_of(std::size_t count, std::string_view thing);

std::string css_colour(image::DisplayColour colour);
/// From linear Rec.709.
std::string css_colour(Vec3d rgb);

}  // namespace balmer::study::report
