#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/variables_map.hpp>

namespace balmer::cli {

using Words = std::span<const std::string>;

/// A command's one file, and its options.
struct Arguments {
    std::string file;
    boost::program_options::variables_map values;

    bool has(const std::string& option) const { return values.count(option) > 0; }
    std::optional<std::string> text(const std::string& option) const;
    std::vector<std::string> texts(const std::string& option) const;

    /// These throw `UsageError` for anything but a number in range.
    std::optional<std::uint64_t> whole_number(const std::string& option, std::uint64_t lowest,
                                              std::uint64_t highest) const;
    std::optional<double> positive_number(const std::string& option, double highest) const;
    std::optional<double> number(const std::string& option, double lowest, double highest) const;
};

/// The whole of `text` as a number, if it is one.
std::optional<std::uint64_t> parse_whole_number(std::string_view text);

/// An option that takes one value, or one that may be repeated, with its name in the help.
const boost::program_options::value_semantic* one(const char* name);
const boost::program_options::value_semantic* many(const char* name);

/// Gives nothing if it has printed the help instead. Throws `UsageError`.
std::optional<Arguments> parse_arguments(Words words,
                                         boost::program_options::options_description options,
                                         std::string_view usage, std::string_view examples);

}  // namespace balmer::cli
