#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "balmer/import/line.hpp"
#include "balmer/import/mesh.hpp"
#include "balmer/import/warnings.hpp"
#include "balmer/model/scene.hpp"

#include "mtl.hpp"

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

    /// Makes up coordinates, with a warning, if the part has none and its material needs them.
    void supply_coordinates(MeshPart& part);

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
    bool lacks_a_file_ = false;
    std::map<std::string, Entry> entries_;
    /// Where each material that has maps is defined.
    std::map<std::uint32_t, SourceLocation> textured_;
};

}  // namespace balmer::import::mesh
