#include "balmer/import/text.hpp"

#include <charconv>
#include <utility>

#include <fast_float/fast_float.h>

#include "balmer/support/files.hpp"

namespace balmer::import {
namespace {

std::string_view without_plus(std::string_view word) {
    return word.starts_with('+') && !word.starts_with("+-") ? word.substr(1) : word;
}

}  // namespace

std::string read_lines(const std::filesystem::path& file) {
    std::string text = read_text(file);
    // Classic Mac OS ends lines with a carriage return alone.
    if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
    return text;
}

Maybe<double> parse_number(std::string_view word) {
    word = without_plus(word);
    double value = 0;
    const auto [end, error] = fast_float::from_chars(word.data(), word.data() + word.size(), value);
    if (error == std::errc::invalid_argument || end != word.data() + word.size())
        return std::nullopt;
    return value;
}

Maybe<std::int64_t> parse_integer(std::string_view word) {
    word = without_plus(word);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
    return value;
}

std::string printable(std::string_view text, std::size_t longest) {
    std::string result(text.substr(0, longest));
    std::ranges::replace_if(
        result, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return text.size() > longest ? result + "..." : result;
}

std::string quoted_word(std::string_view word) { return '"' + printable(word) + '"'; }

LineIndex::LineIndex(SourceLocation file, std::string_view text) : file_(std::move(file)) {
    for (std::size_t end = 0; (end = text.find('\n', end)) != std::string_view::npos;)
        line_starts_.push_back(static_cast<std::ptrdiff_t>(++end));
}

SourceLocation LineIndex::at(std::ptrdiff_t offset) const {
    const auto next = std::upper_bound(line_starts_.begin() + 1, line_starts_.end(), offset);
    return {file_.file, static_cast<std::uint32_t>(next - line_starts_.begin()),
            static_cast<std::uint32_t>(offset - next[-1] + 1)};
}

}  // namespace balmer::import
