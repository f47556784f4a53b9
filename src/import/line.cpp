#include "balmer/import/line.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <fast_float/fast_float.h>

#include "balmer/support/files.hpp"

namespace balmer::import {
namespace {

/// Stands for a line break inside a statement.
constexpr char continued_break = '\v';

std::string_view without_plus(std::string_view word) {
    return word.starts_with('+') ? word.substr(1) : word;
}

bool parse(std::string_view word, double& value) {
    word = without_plus(word);
    const auto [end, error] = fast_float::from_chars(word.data(), word.data() + word.size(), value);
    return error != std::errc::invalid_argument && end == word.data() + word.size();
}

std::string expected(const std::string& what, std::string_view word) {
    return "expected " + what + ", found " + (word.empty() ? "nothing" : quoted_word(word));
}

/// Turns each backslash that ends a line, and the break, into blanks. Columns stay as they were.
void join_continued_lines(std::string& text) {
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
        const std::size_t next = text.find_first_not_of(" \t\r", at + 1);
        if (next == std::string::npos || text[next] != '\n') continue;
        // A comment may end in a Windows folder.
        const std::size_t before = text.find_last_of("#\n\v", at);
        if (before != std::string::npos && text[before] == '#') continue;
        text[at] = ' ';
        text[next] = continued_break;
    }
}

}  // namespace

std::string read_lines(const std::filesystem::path& file) {
    std::string text = read_text(file);
    // Classic Mac OS ends lines with a carriage return alone.
    if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
    return text;
}

std::string quoted_word(std::string_view word) {
    constexpr std::size_t longest = 60;
    std::string text(word.substr(0, longest));
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return '"' + text + '"';
}

double Line::any_number() {
    const std::string_view text = word();
    double value = 0;
    if (!parse(text, value)) fail(expected("a number", text));
    return value;
}

double Line::number() {
    const double value = any_number();
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) {
        fail(expected("a finite number", text_.substr(word_start_, cursor_ - word_start_)));
    }
    return value;
}

bool Line::number_follows() const {
    double ignored = 0;
    return parse(Line(*this).word(), ignored);
}

std::int64_t Line::to_integer(std::string_view part_of_word) const {
    const std::string_view digits = without_plus(part_of_word);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{} || end != digits.data() + digits.size()) {
        fail(expected("a whole number", part_of_word));
    }
    return value;
}

std::string_view Line::name() {
    at_end();
    word_start_ = cursor_;
    std::string_view text = text_.substr(cursor_);
    cursor_ = text_.size();
    text = text.substr(0, std::min(text.find(" # "), text.find("\t# ")));
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    if (text.size() > 1 && text.front() == '"' && text.find('"', 1) == text.size() - 1) {
        return text.substr(1, text.size() - 2);
    }
    return text;
}

void Line::expect_end() {
    if (!at_end()) fail(expected("the end of the line", word()));
}

SourceLocation Line::where() const {
    const std::string_view before = text_.substr(0, word_start_);
    const auto breaks = static_cast<std::uint32_t>(std::ranges::count(before, continued_break));
    const std::size_t line_start = breaks == 0 ? 0 : before.rfind(continued_break) + 1;
    return {file_->file, number_ + breaks,
            static_cast<std::uint32_t>(word_start_ - line_start + 1)};
}

StatementFile::StatementFile(const std::filesystem::path& file)
    : file_(whole_file(file)), text_(read_lines(file)) {
    join_continued_lines(text_);
}

std::string_view StatementFile::take_statement(std::string_view& rest, std::uint32_t& number) {
    const std::string_view statement = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(statement.size() + 1, rest.size()));
    ++number;
    if (statement.contains(continued_break)) {
        number += std::ranges::count(statement, continued_break);
    }
    return statement;
}

}  // namespace balmer::import
