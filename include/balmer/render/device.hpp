#pragma once

#include <cstdint>
#include <string>

namespace balmer {

struct Passes;

/// Where paths are traced. The devices differ only in their noise.
enum class Device : std::uint8_t { cpu, cuda };

/// Makes it ready, as its first use would, and gives its name. Throws if it cannot be had.
std::string open_device(Device device);

/// Throws `UsageError` if it cannot make one of the passes.
void check_device_can(Device device, const Passes& passes);

}  // namespace balmer
