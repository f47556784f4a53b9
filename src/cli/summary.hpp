#pragma once

#include <filesystem>

#include "balmer/image/picture.hpp"

#include "arguments.hpp"
#include "info.hpp"

// What a command did, gathered as it goes and written as JSON however it ends.

namespace balmer::cli::summary {

void add_option(boost::program_options::options_description& options);

/// Looks for `--summary` before the words are parsed, so that a wrong call has a summary too. With
/// `-`, whatever else would go to stdout goes to stderr.
void begin(std::string_view command, Words words);

void set(const char* key, Json value);
void add_warning(std::string_view message);
void add_output(const std::filesystem::path& file);

Json figures_of(const image::Picture& picture);
/// The frame takes the outputs that were added since the last one.
void add_frame(std::optional<int> frame, const char* status, const Json& figures = Json::object());

/// Writes the summary if one was asked for. Throws `OutputError`.
void end(int exit_status, std::string_view error);

}  // namespace balmer::cli::summary
