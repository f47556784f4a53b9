#pragma once

#include <optional>
#include <string>

#include "value.hpp"

namespace balmer::import::scene_file {

/// Edits a document's text as little as it takes to read as `wanted`, if that can be done.
std::optional<std::string> rewritten(const std::string& text, const Value& wanted);

/// A document's text, without comments.
std::string written_afresh(const Value& document);

/// In quotes, if it needs them.
std::string written_key(std::string_view key);

}  // namespace balmer::import::scene_file
