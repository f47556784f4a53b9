#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/import/line.hpp"

namespace balmer::import::photometry {

/// What a number stands for, and what it may be.
struct Field {
    std::string_view name;
    double lowest = 0, highest = 0;
};

/// Far more than a goniophotometer gives.
inline constexpr double most_angles = 100'000;

/// A photometric file, read line by line or number by number.
class Sheet {
public:
    /// Among numbers, a comma stands for `comma_means`.
    Sheet(const std::filesystem::path& file, char comma_means);
    Sheet(const Sheet&) = delete;
    Sheet& operator=(const Sheet&) = delete;

    /// The next line, less the blanks at its ends. `wanted` names it, should the file end first.
    std::string_view line(std::string_view wanted);
    void skip_lines(int count, std::string_view wanted);
    /// Passes over the rest of the line, so that the next number is on a later one.
    void finish_line();

    /// The next number, on whatever line.
    double number(const Field& field);
    int integer(const Field& field);
    /// The number that is alone on the next line. An empty line is zero.
    double number_line(const Field& field);
    int integer_line(const Field& field);

    /// They must rise.
    std::vector<float> angles(std::size_t count, const Field& field);
    /// Each times `factor`. The slightly negative ones that a meter's noise leaves become zero.
    std::vector<float> intensities(std::size_t count, double factor);
    /// Words such as END may follow the table, but no number.
    void expect_no_more_numbers();

    /// Of what was last read.
    SourceLocation where() const { return line_.where(); }
    std::string warning(const std::string& cause) const {
        return to_string(where()) + ": " + cause;
    }
    [[noreturn]] void fail(const std::string& cause) const { line_.fail(cause); }

private:
    bool find_word();
    double checked(double value, const Field& field) const;
    int whole(double value, const Field& field) const;

    SourceLocation file_;
    /// The second is the first with its commas replaced.
    std::string text_, numeric_text_;
    std::size_t next_ = 0;
    std::uint32_t line_number_ = 0;
    Line line_{file_, 0, {}};
};

std::string_view trimmed(std::string_view text);

/// Valid UTF-8 without control characters, whatever the file held.
std::string label_of(std::string_view text);

}  // namespace balmer::import::photometry
