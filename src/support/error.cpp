#include "balmer/support/error.hpp"

#include <algorithm>
#include <fstream>
#include <functional>

#include <fmt/core.h>

namespace balmer {
namespace {

bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }

std::string read_line(const std::filesystem::path& file, std::uint32_t number) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return {};
    std::ifstream stream(file, std::ios::binary);
    std::string line;
    for (std::uint32_t i = 0; i < number; ++i) {
        if (!std::getline(stream, line)) return {};
    }
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (line.ends_with('\r')) line.pop_back();
    std::replace(line.begin(), line.end(), '\t', ' ');
    return line;
}

/// The offending line with a caret under the column, cut to a readable length.
std::string quotation(const SourceLocation& where) {
    if (!where.file || where.line == 0) return {};
    const std::string line = read_line(*where.file, where.line);
    // Control characters mean binary data, and could drive the terminal.
    const auto is_control = [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; };
    if (line.empty() || std::any_of(line.begin(), line.end(), is_control)) return {};

    constexpr std::size_t before = 60;
    constexpr std::size_t width = 100;
    const std::size_t caret = std::min<std::size_t>(std::max(where.column, 1U) - 1, line.size());
    std::size_t start = caret > before ? caret - before : 0;
    while (start < caret && is_continuation_byte(line[start])) ++start;
    std::size_t end = std::min(start + width, line.size());
    while (end < line.size() && is_continuation_byte(line[end])) ++end;

    std::string text = "\n    " + line.substr(start, end - start);
    const auto letters =
        std::count_if(&line[start], &line[caret], std::not_fn(is_continuation_byte));
    if (where.column > 0) text += "\n    " + std::string(letters, ' ') + '^';
    return text;
}

}  // namespace

SourceLocation whole_file(const std::filesystem::path& file) {
    return {std::make_shared<const std::filesystem::path>(file)};
}

std::string to_string(const SourceLocation& where) {
    std::string text = where.file ? where.file->string() : "scene";
    if (where.line > 0) text += fmt::format(":{}", where.line);
    if (where.line > 0 && where.column > 0) text += fmt::format(":{}", where.column);
    return text;
}

InputError::InputError(const SourceLocation& where, const std::string& cause)
    : std::runtime_error(to_string(where) + ": " + cause + quotation(where)) {}

OutputError::OutputError(const std::filesystem::path& file, const std::string& cause)
    : std::runtime_error(file.string() + ": cannot write: " + cause) {}

}  // namespace balmer
