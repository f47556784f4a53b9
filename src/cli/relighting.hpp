#pragma once

#include "balmer/image/relight.hpp"

#include "arguments.hpp"

namespace balmer::cli {

void add_relighting_options(boost::program_options::options_description& options);

std::vector<image::LightChange> light_changes_in(const Arguments& arguments);

}  // namespace balmer::cli
