#include "balmer/import/line.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace balmer::import {
namespace {

/// Stands for a line break inside a statement.
constexpr char continued_break = '\v';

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

double Line::any_number() {
    const std::string_view text = word();
    const Maybe<double> value = parse_number(text);
    if (!value) fail(expected("a number", text));
    return *value;
}

double Line::number() {
    const double value = any_number();
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) {
        fail(expected("a finite number", text_.substr(word_start_, cursor_ - word_start_)));
    }
    return value;
}

bool Line::number_follows() const { return static_cast<bool>(parse_number(Line(*this).word())); }

std::int64_t Line::to_integer(std::string_view part_of_word) const {
    const Maybe<std::int64_t> value = parse_integer(part_of_word);
    if (!value) fail(expected("a whole number", part_of_word));
    return *value;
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
