#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>

namespace balmer {

/// A place in a user's file. Lines and columns count from 1; 0 means the file, or line, as a whole.
struct SourceLocation {
    std::shared_ptr<const std::filesystem::path> file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

SourceLocation whole_file(const std::filesystem::path& file);

/// "file:line:column", less the parts that are unknown.
std::string to_string(const SourceLocation& where);

/// The command line makes no sense.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A scene, or a file that it names, is wrong. `what()` reads "file:line:column: cause", and quotes
/// the line below that.
struct InputError : std::runtime_error {
    InputError(const SourceLocation& where, const std::string& cause);
};

/// A result cannot be written.
struct OutputError : std::runtime_error {
    OutputError(const std::filesystem::path& file, const std::string& cause);
};

}  // namespace balmer
