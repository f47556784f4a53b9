#include "messages.hpp"

#include <fmt/core.h>

#include "summary.hpp"

namespace balmer::cli {

void warn(std::string_view message) {
    summary::add_warning(message);
    fmt::print(stderr, "balmer: warning: {}\n", message);
}

void warn_if_unlit(const Lights& lights) {
    if (lights.local.empty() && lights.far.empty())
        warn("the scene has no light, so the picture is black");
}

void report_written(const std::filesystem::path& file) {
    summary::add_output(file);
    fmt::print("wrote {}\n", file.string());
    std::fflush(stdout);
}

}  // namespace balmer::cli
