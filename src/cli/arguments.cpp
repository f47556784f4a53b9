#include "arguments.hpp"

#include <algorithm>
#include <charconv>
#include <iostream>

#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>

#include "balmer/support/error.hpp"
#include "balmer/support/words.hpp"

namespace balmer::cli {
namespace {

namespace po = boost::program_options;

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

}  // namespace

std::optional<std::string> Arguments::text(const std::string& option) const {
    return has(option) ? std::optional(values[option].as<std::string>()) : std::nullopt;
}

std::vector<std::string> Arguments::texts(const std::string& option) const {
    return has(option) ? values[option].as<std::vector<std::string>>() : std::vector<std::string>{};
}

std::optional<std::uint64_t> Arguments::whole_number(const std::string& option,
                                                     std::uint64_t lowest,
                                                     std::uint64_t highest) const {
    const std::optional<std::string> given = text(option);
    if (!given) return std::nullopt;
    const std::optional<std::uint64_t> number = parse_whole_number(*given);
    if (number && *number >= lowest && *number <= highest) return number;
    throw UsageError(fmt::format("--{} takes a whole number from {} to {}, not \"{}\"", option,
                                 lowest, highest, *given));
}

std::optional<double> Arguments::positive_number(const std::string& option, double highest) const {
    const std::optional<std::string> given = text(option);
    if (!given) return std::nullopt;
    const std::optional<double> number = parse_number<double>(*given);
    if (number && *number > 0 && *number <= highest) return number;
    throw UsageError(fmt::format("--{} takes a number above 0 and up to {:g}, not \"{}\"", option,
                                 highest, *given));
}

std::optional<double> Arguments::number(const std::string& option, double lowest,
                                        double highest) const {
    const std::optional<std::string> given = text(option);
    if (!given) return std::nullopt;
    const std::optional<double> number =
        parse_number<double>(given->substr(given->starts_with('+') ? 1 : 0));
    if (number && *number >= lowest && *number <= highest) return number;
    throw UsageError(fmt::format("--{} takes a number from {:g} to {:g}, not \"{}\"", option,
                                 lowest, highest, *given));
}

std::optional<std::string> Arguments::choice(const std::string& option,
                                             std::span<const std::string> valid) const {
    const std::optional<std::string> given = text(option);
    if (!given) return std::nullopt;
    std::string word = lower_case(*given);
    std::erase(word, '.');
    if (std::ranges::contains(valid, word)) return word;
    throw UsageError(unknown_word(option, *given, valid));
}

void Arguments::expect_one_file() const {
    if (files.size() == 1) return;
    throw UsageError(fmt::format("expected one file, but \"{}\" follows \"{}\"", files[1], file));
}

void Arguments::refuse(std::initializer_list<const char*> options, std::string_view reason) const {
    for (const char* option : options) {
        if (has(option)) throw UsageError(fmt::format("--{} {}", option, reason));
    }
}

std::optional<double> parse_real_number(std::string_view text) {
    return parse_number<double>(text);
}

std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
    return parse_number<std::uint64_t>(text);
}

const po::value_semantic* one(const char* name) {
    return po::value<std::string>()->value_name(name);
}

const po::value_semantic* many(const char* name) {
    return po::value<std::vector<std::string>>()->value_name(name);
}

std::optional<Arguments> parse_arguments(Words words, po::options_description options,
                                         std::string_view usage, std::string_view examples) {
    options.add_options()("help,h", "show this help");
    Arguments arguments;
    std::vector<std::string>& files = arguments.files;
    try {
        // An abbreviation that works today would become ambiguous with the next new option.
        const po::parsed_options parsed = po::command_line_parser({words.begin(), words.end()})
                                              .options(options)
                                              .style(po::command_line_style::default_style &
                                                     ~po::command_line_style::allow_guessing)
                                              .run();
        po::store(parsed, arguments.values);
        files = po::collect_unrecognized(parsed.options, po::include_positional);
    } catch (const po::unknown_option& error) {
        std::vector<std::string> valid;
        for (const auto& option : options.options()) valid.push_back("--" + option->long_name());
        throw UsageError(unknown_word("option", error.get_option_name(), valid));
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
    if (arguments.has("help")) {
        std::cout << usage << '\n' << options << "\nExamples:\n" << examples;
        return std::nullopt;
    }
    if (files.empty()) throw UsageError("no file was given");
    arguments.file = files.front();
    return arguments;
}

}  // namespace balmer::cli
