#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "balmer/math/transform.hpp"
#include "balmer/model/shape.hpp"

#include "context.hpp"
#include "statement.hpp"

namespace balmer::import::pbrt {

struct SizedShape {
    model::Shape shape;
    /// Gives a unit shape its size. It does not mirror.
    Transformd object_from_shape;
    /// Of a quadric, before the current transform. Zero for a mesh.
    double area = 0;
    /// Of a mesh that stands for bilinear patches.
    std::size_t patch_count = 0;
    bool is_curve = false;
};

/// Hands out one mesh for each file, which is empty until `read_all` fills them in parallel.
class MeshFiles {
public:
    explicit MeshFiles(Context& context) : context_(context) {}

    Context& context() const { return context_; }

    std::shared_ptr<const model::Mesh> request(const Parameter& name);
    void read_all();

private:
    Context& context_;
    std::map<std::filesystem::path, std::shared_ptr<model::Mesh>> meshes_;
};

SizedShape read_shape(Statement& statement, MeshFiles& files);

}  // namespace balmer::import::pbrt
