#include "device_option.hpp"

#include <fmt/core.h>

#include "summary.hpp"

namespace balmer::cli {

void add_device_option(boost::program_options::options_description& options) {
    options.add_options()("device", one("NAME"),
                          "trace on the cpu (default), or with cuda on an NVIDIA GPU");
}

Device device_in(const Arguments& arguments) {
    const std::array<std::string, 2> names{"cpu", "cuda"};
    return arguments.choice("device", names) == "cuda" ? Device::cuda : Device::cpu;
}

void open_and_report(Device device) {
    if (device == Device::cpu) return;
    const std::string name = open_device(device);
    fmt::print(stderr, "balmer: tracing on the {}\n", name);
    summary::set("device", name);
}

}  // namespace balmer::cli
