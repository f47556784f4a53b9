#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "balmer/import/text.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import {

/// One statement of a text file, read word by word. A word that starts with # begins a comment.
class Line {
public:
    /// `file` and `text` must outlive the line.
    Line(const SourceLocation& file, std::uint32_t number, std::string_view text)
        : file_(&file), number_(number), text_(text) {}

    bool at_end() {
        while (cursor_ < text_.size() && is_blank(text_[cursor_])) ++cursor_;
        return cursor_ == text_.size() || text_[cursor_] == '#';
    }

    /// Empty at the end.
    std::string_view word() {
        const bool ended = at_end();
        word_start_ = cursor_;
        while (!ended && cursor_ < text_.size() && !is_blank(text_[cursor_])) ++cursor_;
        return text_.substr(word_start_, cursor_ - word_start_);
    }

    /// Any number, even NaN.
    double any_number();
    /// A number that is finite as a float.
    double number();
    bool number_follows() const;
    std::int64_t integer() { return to_integer(word()); }
    std::int64_t to_integer(std::string_view part_of_word) const;

    /// The rest of the line, which may hold spaces, less quotes and any "# comment". A # that
    /// starts a word is kept, as in "Material #2".
    std::string_view name();

    void expect_end();

    /// Of the word last read.
    SourceLocation where() const;
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(where(), cause); }

private:
    static bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

    const SourceLocation* file_;
    std::uint32_t number_;
    std::string_view text_;
    std::size_t cursor_ = 0, word_start_ = 0;
};

/// The text of an OBJ or MTL file, in which a backslash continues a statement on the next line.
class StatementFile {
public:
    explicit StatementFile(const std::filesystem::path& file);

    /// Calls `action(line)` for each line, even an empty one.
    template <class Action>
    void for_each_line(Action action) const {
        std::uint32_t number = 1;
        for (std::string_view rest = text_; !rest.empty();) {
            const std::uint32_t first = number;
            Line line(file_, first, take_statement(rest, number));
            action(line);
        }
    }

    /// Calls `action(keyword, line)` for each statement.
    template <class Action>
    void for_each(Action action) const {
        for_each_line([&](Line& line) {
            if (const std::string_view keyword = line.word(); !keyword.empty())
                action(keyword, line);
        });
    }

private:
    static std::string_view take_statement(std::string_view& rest, std::uint32_t& number);

    SourceLocation file_;
    std::string text_;
};

}  // namespace balmer::import
