#pragma once

#include <filesystem>
#include <string_view>

#include "balmer/light/lights.hpp"

namespace balmer::cli {

// What a command tells its user also goes into its summary.

void warn(std::string_view message);
void warn_if_unlit(const Lights& lights);
void report_written(const std::filesystem::path& file);

}  // namespace balmer::cli
