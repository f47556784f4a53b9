#pragma once

#include <filesystem>

#include "balmer/image/exr_options.hpp"
#include "balmer/image/picture.hpp"
#include "balmer/model/film.hpp"

#include "arguments.hpp"

// What `render`, `develop` and `merge` share: how a picture is finished and stored.

namespace balmer::cli {

/// `-o`, which names the pictures to write.
void add_output_option(boost::program_options::options_description& options);

/// Those that act on a whole picture, and so wait for its parts to be merged.
void add_finishing_options(boost::program_options::options_description& options);
/// Those of them that were given, a line each.
std::string finishing_words(const Arguments& arguments);

/// The same options, and `--white-balance`.
void add_picture_options(boost::program_options::options_description& options);

bool is_exr(const std::filesystem::path& file);

/// The outputs, of which there must be some, and none that is an input.
std::vector<std::filesystem::path> new_pictures_in(const Arguments& arguments);

image::ExrOptions exr_options_in(const Arguments& arguments);

/// The lamp that `text` describes, for `option`. A mistake in the text is a `UsageError`.
model::Spectrum light_in(const std::string& option, const std::string& text);

/// The map of the observer's XYZ that `--white-balance` asks for.
std::optional<Transformd> white_balance_in(const Arguments& arguments,
                                           const model::Observer& observer = {});

void write_and_report(const image::Picture& picture, const std::filesystem::path& file,
                      const image::ExrOptions& options);

}  // namespace balmer::cli
