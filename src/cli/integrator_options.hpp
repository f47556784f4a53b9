#pragma once

#include "balmer/quick/quick_look.hpp"

#include "arguments.hpp"

namespace balmer::cli {

enum class Integrator : std::uint8_t { path, whitted, raster };

std::string to_string(Integrator integrator);

void add_integrator_options(boost::program_options::options_description& options);

/// The one asked for, or else the usual one for the scene's format. Throws `UsageError` for any
/// option that it cannot honour.
Integrator integrator_in(const Arguments& arguments);

quick::Recursion recursion_in(const Arguments& arguments);

}  // namespace balmer::cli
