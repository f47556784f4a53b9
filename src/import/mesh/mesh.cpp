#include "balmer/import/mesh.hpp"

#include "balmer/support/files.hpp"

#include "formats.hpp"

namespace balmer::import {
namespace {

std::vector<MeshPart> read_parts(const std::filesystem::path& file, mesh::Materials materials,
                                 model::Scene& scene) {
    const std::string extension = extension_of(file);
    std::vector<MeshPart> parts;
    scene.input_files.push_back(file);
    if (extension == ".obj") {
        parts = mesh::read_obj(file, materials, scene);
    } else if (extension == ".ply" || (extension == ".gz" && extension_of(file.stem()) == ".ply")) {
        parts.push_back({mesh::read_ply(file, scene)});
    } else {
        throw InputError(whole_file(file), "a mesh's name must end in .obj, .ply or .ply.gz");
    }
    if (parts.empty() || parts.front().mesh.triangles.empty()) {
        throw InputError(whole_file(file), "the mesh has no faces");
    }
    return parts;
}

}  // namespace

model::Mesh read_mesh(const std::filesystem::path& file, model::Scene& scene) {
    return std::move(read_parts(file, mesh::Materials::ignored, scene).front().mesh);
}

std::vector<MeshPart> read_mesh_parts(const std::filesystem::path& file, model::Scene& scene) {
    return read_parts(file, mesh::Materials::read, scene);
}

}  // namespace balmer::import
