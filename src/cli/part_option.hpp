#pragma once

#include "balmer/render/part.hpp"

#include "arguments.hpp"

namespace balmer::cli {

/// From "I/N". Nothing if the text is anything else.
std::optional<Part> parse_part(std::string_view text);
/// Throws `UsageError`.
Part part_in(const Arguments& arguments);
std::string to_string(Part part);

}  // namespace balmer::cli
