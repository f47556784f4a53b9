#pragma once

#include <string>
#include <string_view>

#include "balmer/import/line.hpp"

namespace balmer::import::radiance {

/// Radiance's free-form text, in which a line break is a blank like any other.
class Words {
public:
    /// `start` and `text` must outlive the words. If `start` has a line, every word is said to be
    /// on it, as suits the output of a command.
    Words(const SourceLocation& start, std::string_view text)
        : start_(start), rest_(text), number_(start.line), line_(start, 0, {}) {}

    /// Passes comments and empty lines.
    bool at_end();

    /// Less any quotes, within which it may hold blanks.
    std::string_view word();
    double number() { return next().number(); }
    /// A whole number that is not negative.
    std::size_t count();

    /// The rest of the line from `from`, which points into it, and the lines that continue it.
    std::string command_from(const char* from);

    std::uint32_t line_number() const { return number_; }
    [[noreturn]] void fail(const std::string& cause) const { line_.fail(cause); }

private:
    Line& next();
    void take_line();

    const SourceLocation& start_;
    std::string_view rest_, current_;
    std::uint32_t number_;
    Line line_;
};

}  // namespace balmer::import::radiance
