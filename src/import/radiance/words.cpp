#include "words.hpp"

namespace balmer::import::radiance {

void Words::take_line() {
    current_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(current_.size() + 1, rest_.size()));
    if (start_.line == 0) ++number_;
    line_ = Line(start_, number_, current_);
}

bool Words::at_end() {
    while (line_.at_end()) {
        if (rest_.empty()) return true;
        take_line();
    }
    return false;
}

Line& Words::next() {
    if (at_end()) fail("the file ends too soon");
    return line_;
}

std::string_view Words::word() {
    const std::string_view first = next().word();
    const char quote = first.front();
    if (quote != '"' && quote != '\'') return first;
    for (std::string_view last = first.substr(1); !last.ends_with(quote);) {
        last = line_.word();
        if (last.empty()) fail("a quote is not closed");
        if (last.ends_with(quote)) return {first.data() + 1, last.data() + last.size() - 1};
    }
    return first.substr(1, first.size() - 2);
}

std::size_t Words::count() {
    const std::int64_t value = next().integer();
    if (value < 0) fail("a count cannot be negative");
    return value;
}

std::string Words::command_from(const char* from) {
    std::string command;
    for (std::string_view part = current_.substr(from - current_.data());; part = current_) {
        command += part.substr(0, part.find_last_not_of(" \t\r") + 1);
        if (!command.ends_with('\\')) break;
        command.back() = ' ';
        take_line();
    }
    line_ = Line(start_, number_, {});
    return command;
}

}  // namespace balmer::import::radiance
