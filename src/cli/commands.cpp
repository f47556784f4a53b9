#include "commands.hpp"

#include <fmt/core.h>

#include "balmer/import/import.hpp"

namespace balmer::cli {

model::Scene load_scene(const Arguments& arguments) {
    model::Scene scene = import::read_scene(arguments.file, arguments.texts("set"));
    for (const std::string& warning : scene.warnings) warn(warning);
    return scene;
}

void warn(std::string_view message) { fmt::print(stderr, "balmer: warning: {}\n", message); }

}  // namespace balmer::cli
