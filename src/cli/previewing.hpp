#pragma once

#include "arguments.hpp"

namespace balmer::cli {

void add_preview_option(boost::program_options::options_description& options);

/// `render --preview`: returns when the window has been closed.
void preview_scene(Arguments arguments);

}  // namespace balmer::cli
