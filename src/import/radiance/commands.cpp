#include "commands.hpp"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "balmer/import/line.hpp"

namespace balmer::import::radiance {
namespace {

[[noreturn]] void refuse_command(const std::string& what, const SourceLocation& where) {
    throw InputError(where, fmt::format("{} is not interpreted, and no command is ever run; if you "
                                        "trust the scene, expand it with Radiance: "
                                        "xform scene.rad > expanded.rad",
                                        what));
}

bool is_separator(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

/// Takes the word that `line` starts with.
std::string take_shell_word(std::string_view& line, const SourceLocation& where) {
    std::string word;
    while (!line.empty() && !is_separator(line[0]) && line[0] != '|') {
        const char letter = line[0];
        line.remove_prefix(1);
        if (letter == '"' || letter == '\'') {
            const std::size_t end = line.find(letter);
            if (end == std::string_view::npos) throw InputError(where, "a quote is not closed");
            word += line.substr(0, end);
            line.remove_prefix(end + 1);
        } else if (letter == '\\' && line.starts_with(' ')) {
            word += ' ';
            line.remove_prefix(1);
        } else if (std::string_view(";&<>$`*?").contains(letter)) {
            refuse_command(fmt::format("the shell's \"{}\"", letter), where);
        } else {
            word += letter;
        }
    }
    return word;
}

}  // namespace

std::optional<double> as_number(std::string_view word) {
    const SourceLocation nowhere;
    Line line(nowhere, 0, word);
    if (!line.number_follows()) return std::nullopt;
    const double value = line.any_number();
    return line.at_end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool Arguments::take(std::string_view wanted) {
    const bool matches = !at_end() && peek() == wanted;
    if (matches) ++next_;
    return matches;
}

std::string Arguments::word() {
    if (at_end()) fail("more arguments are needed");
    return words_[next_++];
}

double Arguments::number(double lowest, double highest) {
    const std::string text = word();
    const std::optional<double> value = as_number(text);
    if (value && *value >= lowest && *value <= highest) return *value;
    fail(fmt::format("expected a number from {:g} to {:g}, found {}", lowest, highest,
                     quoted_word(text)));
}

int Arguments::integer(int lowest, int highest) {
    const double value = number(lowest, highest);
    if (value != std::floor(value)) fail(fmt::format("expected a whole number, found {}", value));
    return static_cast<int>(value);
}

void Arguments::refuse(const std::string& what) const { refuse_command(what, where_); }

std::vector<Arguments> split_pipeline(std::string_view line, const SourceLocation& where) {
    std::vector<Arguments> commands;
    std::vector<std::string> words;
    while (!line.empty() && line[0] != '#') {
        if (line[0] == '|') commands.emplace_back(std::exchange(words, {}), where);
        if (line[0] == '|' || is_separator(line[0])) {
            line.remove_prefix(1);
        } else {
            words.push_back(take_shell_word(line, where));
        }
    }
    commands.emplace_back(std::move(words), where);
    return commands;
}

}  // namespace balmer::import::radiance
