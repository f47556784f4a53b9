#include "balmer/support/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace balmer {
namespace {

bool lists_cpu(const std::string& names) { return ("," + names + ",").contains(",cpu,"); }

/// The kernel writes a space or a backslash in a mount's path as three octal digits.
std::filesystem::path mount_path(std::string text) {
    for (std::size_t i = 0; (i = text.find('\\', i)) != std::string::npos; ++i)
        text.replace(i, 4, 1, static_cast<char>(std::stoi(text.substr(i + 1, 3), nullptr, 8)));
    return text;
}

/// From lines of "ID:CONTROLLERS:GROUP", in which version 2 names no controller.
std::filesystem::path own_group(const std::filesystem::path& root, bool is_version_2) {
    std::ifstream file(root / "proc/self/cgroup");
    for (std::string id, controllers, group; std::getline(file, id, ':') &&
                                             std::getline(file, controllers, ':') &&
                                             std::getline(file, group);) {
        if (is_version_2 ? controllers.empty() : lists_cpu(controllers)) return group;
    }
    return {};
}

/// A group with no limit has "max", -1 or no file.
std::optional<int> quota_of(const std::filesystem::path& group) {
    double quota = 0;
    double period = 0;
    std::ifstream(group / "cpu.max") >> quota >> period;
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<int>(std::min(std::ceil(quota / period), 1e6));
}

}  // namespace

std::optional<int> cpu_quota(const std::filesystem::path& root) {
    std::optional<int> least;
    std::ifstream mounts(root / "proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        // ID PARENT DEVICE ROOT MOUNT_POINT OPTIONS [TAGS...] - TYPE SOURCE CONTROLLERS
        std::istringstream words(line);
        const std::vector<std::string> fields(std::istream_iterator<std::string>(words), {});
        if (fields.size() < 10) continue;
        const std::string& type = fields[fields.size() - 3];
        if (type != "cgroup2" && !(type == "cgroup" && lists_cpu(fields.back()))) continue;
        const std::filesystem::path below =
            own_group(root, type == "cgroup2").lexically_relative(mount_path(fields[3]));
        if (below.empty() || *below.begin() == "..") continue;
        std::filesystem::path group = root / mount_path(fields[4]).relative_path();
        for (const std::filesystem::path& step : "." / below) {
            if (const std::optional<int> quota = quota_of(group /= step))
                least = std::min(least.value_or(*quota), *quota);
        }
    }
    return least;
}

}  // namespace balmer
