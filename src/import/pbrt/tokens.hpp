#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "balmer/support/error.hpp"

namespace balmer::import::pbrt {

/// A word, a bracket, or a string with its quotes. Empty at the end of the file.
struct Token {
    std::string_view text;
    std::uint32_t line = 0, column = 0;

    bool is_string() const { return text.starts_with('"'); }
};

/// The tokens of one file, which may be gzipped. They are views into its text.
class Tokens {
public:
    explicit Tokens(const std::filesystem::path& file);
    Tokens(const Tokens&) = delete;
    Tokens& operator=(const Tokens&) = delete;

    const Token& peek() const { return ahead_; }
    bool at_end() const { return ahead_.text.empty(); }
    Token next();

    // Each takes the next token, which must be what its name says.
    /// Finite, also as a float.
    double number();
    int integer();
    bool boolean();
    std::string string();
    void expect(std::string_view text);

    /// Takes the next token only if it is `text`.
    bool accept(std::string_view text);

    /// Of the next token.
    SourceLocation where() const { return {file_.file, ahead_.line, ahead_.column}; }
    [[noreturn]] void fail_expecting(std::string_view expected) const;

private:
    void skip_blanks();
    void skip_string();
    void advance();

    SourceLocation file_;
    std::string text_;
    const char* cursor_;
    const char* line_start_;
    std::uint32_t line_ = 1;
    Token ahead_;
};

}  // namespace balmer::import::pbrt
