#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

#include "balmer/support/error.hpp"

namespace balmer {

/// Every byte of a file. Throws `InputError`.
std::string read_file(const std::filesystem::path& file);

/// The same, less a UTF-8 byte order mark. UTF-16 is refused by name.
std::string read_text(const std::filesystem::path& file);

/// The same for bytes that have been taken from `file` already.
std::string text_from(std::string text, const std::filesystem::path& file);

/// The file that `name` refers to from `folder`, with either kind of slash.
std::filesystem::path input_path(std::string_view name, const std::filesystem::path& folder);

/// The same, but if there is no such readable file, throws an `InputError` at `where`.
std::filesystem::path find_input(std::string_view name, const std::filesystem::path& folder,
                                 const SourceLocation& where);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

/// Whether two names lead to one place, through any links. No file need be there yet.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws the `OutputError` that `write_atomically` would, without touching an existing file.
void check_writable(const std::filesystem::path& file);

/// Fills a temporary file beside `file`, syncs it and renames it. Throws `OutputError`.
void write_atomically(const std::filesystem::path& file,
                      const std::function<void(std::ofstream&)>& write);

/// Removes the temporary files that killed programs left while writing `file`.
void remove_leftovers_of(const std::filesystem::path& file);

}  // namespace balmer
