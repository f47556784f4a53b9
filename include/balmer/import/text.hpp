#pragma once

// What the readers of text formats share.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/math/maybe.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import {

/// The text of a file, with a line feed in each of its line breaks.
std::string read_lines(const std::filesystem::path& file);

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

// These two take the whole word, which may start with a plus sign.

/// It may be infinite or NaN.
Maybe<double> parse_number(std::string_view word);
Maybe<std::int64_t> parse_integer(std::string_view word);

/// Short, and safe to print even if it came from binary data.
std::string printable(std::string_view text, std::size_t longest = 60);
/// The same, in quotes.
std::string quoted_word(std::string_view word);

/// Turns the offsets that a parser reports into lines and columns.
class LineIndex {
public:
    LineIndex(SourceLocation file, std::string_view text);

    SourceLocation at(std::ptrdiff_t offset) const;

private:
    SourceLocation file_;
    std::vector<std::ptrdiff_t> line_starts_{0};
};

}  // namespace balmer::import
