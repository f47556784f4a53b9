#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/variables_map.hpp>

namespace balmer::cli {

using Words = std::span<const std::string>;

/// A command's files, and its options.
struct Arguments {
    /// The first, and all of them.
    std::string file;
    std::vector<std::string> files;
    boost::program_options::variables_map values;

    bool has(const std::string& option) const { return values.contains(option); }
    std::optional<std::string> text(const std::string& option) const;
    std::vector<std::string> texts(const std::string& option) const;

    /// These throw `UsageError` for anything but a number in range.
    std::optional<std::uint64_t> whole_number(const std::string& option, std::uint64_t lowest,
                                              std::uint64_t highest) const;
    std::optional<double> positive_number(const std::string& option, double highest) const;
    std::optional<double> number(const std::string& option, double lowest, double highest) const;
    /// One of `valid`, whatever its case and dots. Throws `UsageError` for any other word.
    std::optional<std::string> choice(const std::string& option,
                                      std::span<const std::string> valid) const;

    /// Throws `UsageError` if there are more.
    void expect_one_file() const;

    /// Throws "--OPTION REASON" as a `UsageError` if any of them was given.
    void refuse(std::initializer_list<const char*> options, std::string_view reason) const;
};

/// The whole of `text` as a number, if it is one.
std::optional<std::uint64_t> parse_whole_number(std::string_view text);
std::optional<double> parse_real_number(std::string_view text);

/// An option that takes one value, or one that may be repeated, with its name in the help.
const boost::program_options::value_semantic* one(const char* name);
const boost::program_options::value_semantic* many(const char* name);

/// Gives nothing if it has printed the help instead. Throws `UsageError`.
std::optional<Arguments> parse_arguments(Words words,
                                         boost::program_options::options_description options,
                                         std::string_view usage, std::string_view examples);

}  // namespace balmer::cli
