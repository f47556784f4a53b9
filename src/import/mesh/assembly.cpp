#include <exception>

#include <tbb/parallel_for.h>

#include "balmer/import/mesh.hpp"

namespace balmer::import {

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

void add_face(model::Mesh& mesh, Vec3d corner, Vec3d u, Vec3d v) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec2f uv : {Vec2f{0, 0}, Vec2f{1, 0}, Vec2f{1, 1}, Vec2f{0, 1}}) {
        mesh.positions.push_back(cast<float>(corner + u * uv.x + v * uv.y));
        mesh.uvs.push_back(uv);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

}  // namespace balmer::import
