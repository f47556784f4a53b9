#pragma once

#include <filesystem>
#include <string>
#include <unordered_set>

#include "balmer/model/scene.hpp"

namespace balmer::import::pbrt {

/// The scene being built, and the record of its files and warnings.
class Context {
public:
    model::Scene scene;

    explicit Context(const std::filesystem::path& file);

    /// pbrt resolves every name from the main file's folder, also in included files.
    std::filesystem::path find_file(const std::string& name, const SourceLocation& where);

    bool has_file(const std::string& name) const;

    /// Each message is given once, at the first place that it applies to.
    void warn(const SourceLocation& where, const std::string& message);

private:
    std::filesystem::path folder_;
    std::unordered_set<std::string> files_, messages_;
};

}  // namespace balmer::import::pbrt
