#pragma once

// For formats that name a kind of thing and give it parameters, as pbrt's and Mitsuba's do.

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/support/error.hpp"
#include "balmer/support/words.hpp"

namespace balmer::import {

/// The values that a number may take, and how to say so.
struct Range {
    double lowest, highest;
    std::string_view wording;
};

inline constexpr double largest_number = std::numeric_limits<float>::max();
inline constexpr double smallest_number = std::numeric_limits<float>::min();
inline constexpr Range any_number{-largest_number, largest_number, "finite"};
inline constexpr Range not_negative{0, largest_number, "0 or more"};
inline constexpr Range positive{smallest_number, largest_number, "more than 0"};
inline constexpr Range zero_to_one{0, 1, "from 0 to 1"};
inline constexpr Range fields_of_view{smallest_number, 180 - 1e-9, "more than 0 and less than 180"};

/// Reports a part of the format that would change the picture and that the model lacks.
[[noreturn]] inline void refuse(const SourceLocation& where, std::string_view feature) {
    throw InputError(where, std::string(feature) + " is not supported");
}

/// A row in a table of the words that may stand in one place.
template <class Meaning>
struct Word {
    std::string_view name;
    Meaning meaning;
};

template <class Meaning, std::size_t Count>
const Meaning& look_up(const Word<Meaning> (&table)[Count], std::string_view sort,
                       std::string_view name, const SourceLocation& where) {
    for (const auto& row : table) {
        if (row.name == name) return row.meaning;
    }
    std::vector<std::string> names;
    for (const auto& row : table) names.emplace_back(row.name);
    throw InputError(where, unknown_word(sort, name, names));
}

/// Runs the table's function for the statement's kind, which must use every parameter. A null
/// function marks a kind that the format has and the model lacks.
template <class Function, std::size_t Count, class Statement, class... Arguments>
auto build(const Word<Function*> (&table)[Count], std::string_view sort, Statement& statement,
           Arguments&&... arguments) {
    Function* const function = look_up(table, sort, statement.kind, statement.where);
    if (function == nullptr) {
        refuse(statement.where, "the " + std::string(sort) + " \"" + statement.kind + '"');
    }
    auto result = function(statement, std::forward<Arguments>(arguments)...);
    statement.check_all_used();
    return result;
}

}  // namespace balmer::import
