#pragma once

#include <filesystem>
#include <optional>

namespace balmer {

/// The CPUs' worth of time, rounded up, that the tightest of this process's control groups allows,
/// in version 1 or 2. /proc and the mounts that it lists are looked for under `root`.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace balmer
