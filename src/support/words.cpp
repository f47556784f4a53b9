#include "balmer/support/words.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace balmer {
namespace {

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return result;
}

std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string> valid) {
    constexpr std::size_t longest_quoted = 80;
    constexpr std::size_t most_listed = 16;
    word = word.substr(0, longest_quoted);
    std::string message = fmt::format("unknown {} \"{}\"", kind, word);
    if (valid.empty()) return message;

    const auto distance = [typed = lower_case(word)](const std::string& candidate) {
        return edit_distance(typed, lower_case(candidate));
    };
    message +=
        fmt::format("; did you mean \"{}\"?", *std::ranges::min_element(valid, {}, distance));
    if (valid.size() > 1 && valid.size() <= most_listed) {
        message += fmt::format(" (valid: {})", fmt::join(valid, ", "));
    }
    return message;
}

}  // namespace balmer
