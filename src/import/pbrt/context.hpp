#pragma once

#include <filesystem>
#include <string>

#include "balmer/import/assets.hpp"
#include "balmer/import/warnings.hpp"

namespace balmer::import::pbrt {

/// The scene being built, and the record of its files and warnings.
class Context {
public:
    model::Scene scene;

    Context(const std::filesystem::path& file, model::Scene start);

    /// pbrt resolves every name from the main file's folder, also in included files.
    std::filesystem::path find_file(const std::string& name, const SourceLocation& where);
    Asset find_asset(const std::string& name, const SourceLocation& where) {
        return import::find_asset(name, folder_, where, scene);
    }

    bool has_file(const std::string& name) const;

    /// Each message is given once, at the first place that it applies to.
    void warn(const SourceLocation& where, const std::string& text) { warnings_.once(where, text); }

private:
    std::filesystem::path folder_;
    Warnings warnings_{scene};
};

}  // namespace balmer::import::pbrt
