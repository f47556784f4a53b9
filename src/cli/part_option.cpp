#include "part_option.hpp"

#include <fmt/core.h>

#include "balmer/support/error.hpp"

namespace balmer::cli {

std::optional<Part> parse_part(std::string_view text) {
    constexpr std::uint64_t most_parts = 100'000;
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const std::uint64_t number = parse_whole_number(text.substr(0, slash)).value_or(0);
    const std::uint64_t count = parse_whole_number(text.substr(slash + 1)).value_or(0);
    if (number == 0 || number > count || count > most_parts) return std::nullopt;
    return Part{static_cast<std::uint32_t>(number - 1), static_cast<std::uint32_t>(count)};
}

Part part_in(const Arguments& arguments) {
    const std::string text = arguments.text("part").value_or("1/1");
    if (const std::optional<Part> part = parse_part(text)) return *part;
    throw UsageError(fmt::format(
        "--part takes a number from 1 and a count of up to 100,000, such as 3/8, not \"{}\"",
        text));
}

std::string to_string(Part part) { return fmt::format("{}/{}", part.index + 1, part.count); }

}  // namespace balmer::cli
