#pragma once

#include "balmer/render/device.hpp"

#include "arguments.hpp"

namespace balmer::cli {

void add_device_option(boost::program_options::options_description& options);

/// It is not opened, since the machine that submits to a farm need not have it.
Device device_in(const Arguments& arguments);

/// Fails at once if the device cannot be had, rather than once the scene is loaded.
void open_and_report(Device device);

}  // namespace balmer::cli
