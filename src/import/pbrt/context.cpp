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

}  // namespace balmer::import::pbrt
