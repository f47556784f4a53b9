#include "sheet.hpp"

#include <algorithm>
#include <cmath>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

namespace balmer::import::photometry {
namespace {

bool is_unprintable(unsigned char byte) { return byte <= ' ' || byte == 0x7F; }

}  // namespace

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_unprintable(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_unprintable(text.back())) text.remove_suffix(1);
    return text;
}

std::string label_of(std::string_view text) {
    std::string label = boost::locale::conv::utf_to_utf<char>(std::string(trimmed(text)));
    std::ranges::replace_if(label, is_unprintable, ' ');
    return label;
}

Sheet::Sheet(const std::filesystem::path& file, char comma_means)
    : file_(whole_file(file)), text_(read_lines(file)), numeric_text_(text_) {
    std::ranges::replace(numeric_text_, ',', comma_means);
}

std::string_view Sheet::line(std::string_view wanted) {
    if (next_ >= text_.size()) fail(fmt::format("the file ends before {}", wanted));
    const std::size_t start = next_;
    const std::size_t length = std::min(text_.find('\n', start), text_.size()) - start;
    next_ = start + length + 1;
    line_ = Line(file_, ++line_number_, std::string_view(numeric_text_).substr(start, length));
    return trimmed(std::string_view(text_).substr(start, length));
}

void Sheet::skip_lines(int count, std::string_view wanted) {
    for (int i = 0; i < count; ++i) line(wanted);
}

void Sheet::finish_line() { line_ = Line(file_, line_number_, {}); }

bool Sheet::find_word() {
    while (line_.at_end() && next_ < text_.size()) line({});
    return !line_.at_end();
}

double Sheet::checked(double value, const Field& field) const {
    if (value >= field.lowest && value <= field.highest) return value;
    fail(fmt::format("{} must be from {:g} to {:g}, not {:g}", field.name, field.lowest,
                     field.highest, value));
}

int Sheet::whole(double value, const Field& field) const {
    if (value == std::floor(value)) return static_cast<int>(value);
    fail(fmt::format("{} must be a whole number, not {:g}", field.name, value));
}

double Sheet::number(const Field& field) {
    if (!find_word()) fail(fmt::format("the file ends where {} should be", field.name));
    return checked(line_.number(), field);
}

int Sheet::integer(const Field& field) { return whole(number(field), field); }

double Sheet::number_line(const Field& field) {
    if (line(field.name).empty()) return checked(0, field);
    const double value = checked(line_.number(), field);
    line_.expect_end();
    return value;
}

int Sheet::integer_line(const Field& field) { return whole(number_line(field), field); }

std::vector<float> Sheet::angles(std::size_t count, const Field& field) {
    constexpr float finest_step = 1e-4F;
    std::vector<float> result;
    while (result.size() < count) {
        const auto angle = static_cast<float>(number(field));
        if (!result.empty() && angle - result.back() < finest_step) {
            fail(fmt::format("the angles must rise, but {:g} follows {:g}", angle, result.back()));
        }
        result.push_back(angle);
    }
    return result;
}

std::vector<float> Sheet::intensities(std::size_t count, double factor) {
    std::vector<float> result;
    double lowest = 0;
    double highest = 0;
    SourceLocation lowest_at;
    while (result.size() < count) {
        if (!find_word()) {
            fail(fmt::format("the file ends after {} of its {} intensities", result.size(), count));
        }
        const double value = checked(line_.number() * factor, {"an intensity", -1e12, 1e12});
        if (value < lowest) lowest_at = where();
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
        result.push_back(static_cast<float>(std::max(value, 0.0)));
    }
    if (lowest < -0.01 * highest) throw InputError(lowest_at, "an intensity cannot be negative");
    return result;
}

void Sheet::expect_no_more_numbers() {
    if (!find_word() || !line_.number_follows()) return;
    line_.word();
    fail("there are more numbers than the counts of angles call for");
}

}  // namespace balmer::import::photometry
