#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "value.hpp"

namespace balmer::import::scene_file {

/// Keys and lists may lie this deep within each other.
inline constexpr int deepest_nesting = 64;

/// Messages call the text `file`.
Value parse_document(const std::string& text, const std::filesystem::path& file);

/// One TOML value, placed as a whole at `where`; or nothing if `text` is not one.
std::optional<Value> parse_value(const std::string& text, const std::string& key,
                                 const SourceLocation& where);

/// The keys and indices of "key.path". Throws `UsageError` if it is malformed.
std::vector<std::string> split_path(std::string_view path, const SourceLocation& where);

/// The value that those lead to. What is absent on the way is added, as written at `where`.
Value& reach(Value& document, std::span<const std::string> steps, const SourceLocation& where);

/// Applies "key.path=value". Throws `UsageError` if it is malformed, and `InputError` if the path
/// does not fit the document.
void apply_override(Value& document, const std::string& assignment);

}  // namespace balmer::import::scene_file
