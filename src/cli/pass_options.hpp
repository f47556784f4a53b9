#pragma once

#include <filesystem>

#include "balmer/film/passes.hpp"

#include "arguments.hpp"

namespace balmer::cli {

void add_pass_options(boost::program_options::options_description& options);

/// Throws `UsageError` for an unknown pass, or if none of the outputs can hold passes.
Passes passes_in(const Arguments& arguments, std::span<const std::filesystem::path> outputs);

/// About how many plain pictures would take as long to develop and write.
std::size_t pictures_worth_of(const Passes& passes, std::size_t light_group_count);

std::string to_string(const Passes& passes);

}  // namespace balmer::cli
