#pragma once

#include <filesystem>

#include "balmer/image/exr_options.hpp"
#include "balmer/image/picture.hpp"
#include "balmer/model/film.hpp"

#include "arguments.hpp"

// What `render` and `develop` share: how a picture is finished and stored.

namespace balmer::cli {

void add_picture_options(boost::program_options::options_description& options);

image::ExrOptions exr_options_in(const Arguments& arguments);

/// The lamp that `text` describes, for `option`. A mistake in the text is a `UsageError`.
model::Spectrum light_in(const std::string& option, const std::string& text);

/// The map of the observer's XYZ that `--white-balance` asks for.
std::optional<Transformd> white_balance_in(const Arguments& arguments,
                                           const model::Observer& observer = {});

void write_and_report(const image::Picture& picture, const std::filesystem::path& file,
                      const image::ExrOptions& options);

}  // namespace balmer::cli
