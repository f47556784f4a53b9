#pragma once

#include <span>
#include <string>
#include <string_view>

namespace balmer {

/// ASCII letters only.
std::string lower_case(std::string_view text);

/// `unknown KIND "word"; did you mean "nearest"?`, with the valid words listed if they are few.
std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string> valid);

}  // namespace balmer
