#include "mesh_files.hpp"

#include <unordered_set>

#include "balmer/import/mesh.hpp"
#include "balmer/import/polygons.hpp"

#include "serialized.hpp"

namespace balmer::import::mitsuba {
namespace {

/// Unlike `smooth_normals`, it keeps a crease wherever vertices are not shared.
void add_vertex_normals(model::Mesh& target) {
    const std::vector<Vec3f>& at = target.positions;
    target.normals.resize(at.size());
    for (const mesh::Triangle& corners : target.triangles) {
        const mesh::Facet facet = mesh::facet_of(at[corners[0]], at[corners[1]], at[corners[2]]);
        for (int i = 0; i < 3; ++i) target.normals[corners[i]] += facet.normal * facet.angles[i];
    }
    for (Vec3f& normal : target.normals) normal = mesh::unit_or_zero(cast<double>(normal));
}

void turn_mirrored(std::vector<model::Object>& objects,
                   const std::unordered_set<const model::Mesh*>& without_normals) {
    for (model::Object& object : objects) {
        const auto* shape = get_if<std::shared_ptr<const model::Mesh>>(&object.shape);
        if (shape != nullptr && without_normals.contains(shape->get()) &&
            object.placement.keys[0].transform.determinant() < 0)
            object.flipped = !object.flipped;
    }
}

}  // namespace

void reverse_v(model::Mesh& mesh) {
    for (Vec2f& uv : mesh.uvs) uv.y = 1 - uv.y;
}

std::shared_ptr<const model::Mesh> MeshFiles::request(Plugin& shape) {
    const Property& name = shape.require("filename");
    const Asset file = context_.find(name.as<std::string>("a <string>"), name.where);
    const int index =
        shape.kind == "serialized" ? shape.integer("shape_index", 0, not_negative) : -1;
    const Request request{file.path, index, shape.boolean("face_normals", false),
                          !shape.boolean("flip_tex_coords", shape.kind == "obj")};
    if (file.is_missing) return nullptr;
    auto& known = meshes_[request];
    if (!known) known = std::make_shared<model::Mesh>();
    return known;
}

void MeshFiles::read_all() {
    struct Job {
        const Request* request;
        model::Mesh* mesh;
        bool has_own_normals = false;
    };
    std::vector<Job> jobs;
    jobs.reserve(meshes_.size());
    for (const auto& [request, target] : meshes_) jobs.push_back({&request, target.get()});

    read_in_parallel(jobs.size(), context_.scene, [&](std::size_t number, model::Scene& record) {
        Job& job = jobs[number];
        const auto& [file, index, is_flat, is_reversed] = *job.request;
        *job.mesh = index < 0 ? read_mesh(file, record) : read_serialized(file, index);
        if (is_reversed) reverse_v(*job.mesh);
        if (is_flat) job.mesh->normals = {};
        job.has_own_normals = !job.mesh->normals.empty();
        if (!is_flat && !job.has_own_normals) add_vertex_normals(*job.mesh);
    });

    std::unordered_set<const model::Mesh*> without_normals;
    for (const Job& job : jobs) {
        if (!job.has_own_normals) without_normals.insert(job.mesh);
    }
    turn_mirrored(context_.scene.objects, without_normals);
    for (model::Group& group : context_.scene.groups) turn_mirrored(group.objects, without_normals);
}

}  // namespace balmer::import::mitsuba
