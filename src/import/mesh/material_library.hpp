#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "balmer/model/scene.hpp"

#include "line.hpp"
#include "mtl.hpp"
#include "warnings.hpp"

namespace balmer::import::mesh {

/// The materials of an OBJ file's MTL files. Each joins the scene when it is first used.
class MaterialLibrary {
public:
    MaterialLibrary(std::filesystem::path folder, model::Scene& scene, Warnings& warnings)
        : folder_(std::move(folder)), scene_(scene), warnings_(warnings) {}

    /// Takes the rest of an `mtllib` statement.
    void load(Line& line);

    /// Takes the rest of a `usemtl` statement.
    model::MaterialId use(Line& line);

private:
    struct Entry {
        MtlMaterial written;
        model::MaterialId id;
    };

    void load_file(std::string_view name, const SourceLocation& where);

    std::filesystem::path folder_;
    model::Scene& scene_;
    Warnings& warnings_;
    std::set<std::filesystem::path> files_;
    std::map<std::string, Entry> entries_;
};

}  // namespace balmer::import::mesh
