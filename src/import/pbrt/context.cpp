#include "context.hpp"

#include "balmer/support/files.hpp"

namespace balmer::import::pbrt {

Context::Context(const std::filesystem::path& file, model::Scene start)
    : scene(std::move(start)), folder_(file.parent_path()) {
    scene.input_files.push_back(file);
}

std::filesystem::path Context::find_file(const std::string& name, const SourceLocation& where) {
    return scene.input_files.emplace_back(find_input(name, folder_, where));
}

bool Context::has_file(const std::string& name) const {
    std::error_code ignored;
    return std::filesystem::exists(folder_ / name, ignored);
}

void Context::warn(const SourceLocation& where, const std::string& message) {
    if (messages_.insert(message).second) {
        scene.warnings.push_back(to_string(where) + ": " + message);
    }
}

}  // namespace balmer::import::pbrt
