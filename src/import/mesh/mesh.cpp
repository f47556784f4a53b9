#include "balmer/import/mesh.hpp"

#include <exception>

#include <tbb/parallel_for.h>

#include "balmer/image/srgb.hpp"
#include "balmer/support/files.hpp"

#include "formats.hpp"

namespace balmer::import {
namespace {

void show_colours(std::vector<MeshPart>& parts, const SourceLocation& where, model::Scene& scene) {
    model::MaterialId painted;
    for (MeshPart& part : parts) {
        if (part.material || part.mesh.colours.empty()) continue;
        if (!painted) {
            const model::Diffuse paint{append(scene.textures, {model::VertexTexture{}, where})};
            painted = append(scene.materials, {"vertex-colors", paint, where});
        }
        part.material = painted;
    }
}

std::vector<MeshPart> read_parts(const std::filesystem::path& file, mesh::Materials materials,
                                 model::Scene& scene) {
    const std::string extension = extension_of(file);
    std::vector<MeshPart> parts;
    scene.input_files.push_back(file);
    if (extension == ".obj") {
        parts = mesh::read_obj(file, materials, scene);
    } else if (extension == ".ply" || (extension == ".gz" && extension_of(file.stem()) == ".ply")) {
        parts.push_back({mesh::read_ply(file, materials, scene)});
    } else {
        throw InputError(whole_file(file), "a mesh's name must end in .obj, .ply or .ply.gz");
    }
    if (parts.empty() || parts.front().mesh.triangles.empty()) {
        throw InputError(whole_file(file), "the mesh has no faces");
    }
    show_colours(parts, whole_file(file), scene);
    return parts;
}

}  // namespace

Vec3f mesh::vertex_colour(Vec3d encoded, double white) {
    const auto linear = [&](double value) {
        return image::linear_from_srgb(value > 0 ? std::min(value / white, 1.0) : 0);
    };
    return cast<float>(Vec3d{linear(encoded.x), linear(encoded.y), linear(encoded.z)});
}

model::Mesh read_mesh(const std::filesystem::path& file, model::Scene& scene) {
    return std::move(read_parts(file, mesh::Materials::ignored, scene).front().mesh);
}

std::vector<MeshPart> read_mesh_parts(const std::filesystem::path& file, model::Scene& scene) {
    return read_parts(file, mesh::Materials::read, scene);
}

void read_in_parallel(std::size_t count, model::Scene& scene,
                      const std::function<void(std::size_t, model::Scene&)>& read) {
    struct Outcome {
        std::vector<std::string> warnings;
        std::exception_ptr error;
    };
    std::vector<Outcome> outcomes(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
        try {
            model::Scene record;
            read(index, record);
            outcomes[index].warnings = std::move(record.warnings);
        } catch (const InputError&) {
            outcomes[index].error = std::current_exception();
        }
    });
    for (const auto& [warnings, error] : outcomes) {
        if (error) std::rethrow_exception(error);
        scene.warnings.append_range(warnings);
    }
}

model::Scene read_mesh_scene(const std::filesystem::path& file, model::Scene start) {
    start.up = {0, 1, 0};
    start.is_model = true;
    const SourceLocation where = whole_file(file);
    const std::string stem = file.stem().string();
    const model::MaterialId grey = append(start.materials, {.where = where});
    for (MeshPart& part : read_parts(file, mesh::Materials::read_by_object, start)) {
        start.objects.push_back({.shape = std::make_shared<const model::Mesh>(std::move(part.mesh)),
                                 .material = part.material ? part.material : grey,
                                 .where = where,
                                 .name = part.name.empty() ? stem : part.name,
                                 .asset = stem});
    }
    return start;
}

}  // namespace balmer::import
