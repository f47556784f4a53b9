#include "cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <fast_float/fast_float.h>

#include "balmer/support/words.hpp"

namespace balmer::import::spectra {
namespace {

constexpr std::string_view blanks = " \t\x1a";
constexpr std::string_view digits = "0123456789";

std::string_view unquoted(std::string_view cell) {
    cell = without_blanks(cell);
    const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
    return quoted ? without_blanks(cell.substr(1, cell.size() - 2)) : cell;
}

std::optional<double> plain_number(std::string_view cell) {
    if (cell.starts_with('+')) cell.remove_prefix(1);
    // A comma at either end is a separator.
    if (cell.empty() || cell.front() == ',' || cell.back() == ',') return std::nullopt;
    const fast_float::parse_options options(fast_float::chars_format::general,
                                            cell.contains(',') ? ',' : '.');
    double value = 0;
    const char* first = cell.data();
    const char* last = first + cell.size();
    const auto [end, error] = fast_float::from_chars_advanced(first, last, value, options);
    if (error == std::errc::invalid_argument || end != last || !std::isfinite(value))
        return std::nullopt;
    return value;
}

}  // namespace

std::string_view without_blanks(std::string_view text) {
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == text.npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find_first_of("\r\n")));
        text.remove_prefix(lines.back().size());
        if (text.starts_with('\r')) text.remove_prefix(1);
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
    return lines;
}

Cells cells_of(std::string_view line, char separator) {
    Cells cells;
    bool in_quotes = false;
    for (std::size_t start = 0, at = 0; at <= line.size(); ++at) {
        if (at < line.size()) {
            in_quotes ^= line[at] == '"';
            const bool separates = line[at] == separator || (separator == ' ' && line[at] == '\t');
            if (in_quotes || !separates) continue;
        }
        if (separator != ' ' || at > start)
            cells.push_back(unquoted(line.substr(start, at - start)));
        start = at + 1;
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

std::optional<double> number_in(std::string_view cell) {
    if (const auto number = plain_number(cell)) return number;
    // Thousands may be set apart by anything that cannot be the decimal mark.
    for (const std::string_view gap : {",", ".", "'", "\u00A0", "\u202F"}) {
        const std::size_t first = cell.find(gap);
        if (first == 0 || first > 3) continue;
        std::string joined(cell.substr(0, first));
        std::string_view rest = cell.substr(first);
        while (rest.starts_with(gap) && std::min(rest.find_first_not_of(digits, gap.size()),
                                                 rest.size()) == gap.size() + 3) {
            joined += rest.substr(gap.size(), 3);
            rest.remove_prefix(gap.size() + 3);
        }
        if (rest.starts_with(gap) || (gap == "," && rest.empty())) continue;
        if (const auto number = plain_number(joined.append(rest))) return number;
    }
    return std::nullopt;
}

std::optional<double> wavelength_in(std::string_view cell) {
    if (const auto number = number_in(cell)) return number;
    const std::size_t first = cell.find_first_of(digits);
    if (first == cell.npos) return std::nullopt;
    const std::size_t end = cell.find_last_of(digits) + 1;
    const std::string before = lower_case(cell.substr(0, first));
    const std::string after = lower_case(without_blanks(cell.substr(end)));
    const bool labelled = after.empty() ? before.ends_with("nm") || before.ends_with("nm_") ||
                                              before == "spectral_" || before == "spec_"
                                        : after == "nm" || after == "[nm]" || after == "(nm)";
    return labelled ? number_in(cell.substr(first, end - first)) : std::nullopt;
}

bool is_missing(std::string_view cell) {
    constexpr std::array<std::string_view, 7> words{"", "nan", "na", "n/a", "#n/a", "-", "---"};
    return std::ranges::contains(words, lower_case(cell));
}

}  // namespace balmer::import::spectra
