#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "balmer/import/mesh.hpp"
#include "balmer/support/files.hpp"

#include "shapes.hpp"

namespace balmer::import::scene_file {
namespace {

/// The angle below which edges are smoothed, or nothing to keep the mesh's own normals.
std::optional<double> read_crease_degrees(const Fields& fields) {
    const Value* smooth = fields.find("smooth");
    if (smooth == nullptr) return std::nullopt;
    if (smooth->is_boolean()) return smooth->boolean() ? 180 : 0;
    if (!smooth->is_number()) smooth->must_be("true, false or an angle");
    return smooth->number({0, 180});
}

model::Mesh with_crease(model::Mesh mesh, std::optional<double> degrees) {
    if (!degrees) return mesh;
    mesh.normals.clear();
    if (*degrees > 0) smooth_normals(mesh, *degrees);
    return mesh;
}

void add_triangles(model::Mesh& mesh, const Value& face) {
    const auto items = face.items();
    if (items.size() != 3 && items.size() != 4) face.must_be("a list of 3 or 4 vertex numbers");
    std::array<std::uint32_t, 4> corners{};
    for (std::size_t i = 0; i < items.size(); ++i) {
        corners[i] = items[i].integer({0, static_cast<double>(mesh.positions.size() - 1)});
    }
    if (items.size() == 4) {
        // Only one diagonal of a concave quadrilateral lies inside it.
        const auto edge = [&](int to) {
            return cast<double>(mesh.positions[corners[to]] - mesh.positions[corners[0]]);
        };
        if (dot(cross(edge(1), edge(2)), cross(edge(2), edge(3))) < 0) {
            std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        }
    }
    mesh.triangles.push_back({corners[0], corners[1], corners[2]});
    if (items.size() == 4) mesh.triangles.push_back({corners[0], corners[2], corners[3]});
}

model::Mesh read_inline_mesh(const Fields& fields) {
    const Value& vertices = fields.at("vertices");
    const Value& faces = fields.at("faces");
    if (vertices.items().size() < 3) vertices.must_be("a list of at least 3 points");
    if (faces.items().empty()) faces.must_be("a list of at least one face");

    model::Mesh mesh{.anchor = vertices.items().front().triple()};
    for (const Value& vertex : vertices.items()) {
        mesh.positions.push_back(cast<float>(vertex.triple() - mesh.anchor));
    }
    if (const Value* uvs = fields.find("uvs")) {
        for (const Value& uv : uvs->items(mesh.positions.size())) {
            mesh.uvs.push_back(cast<float>(uv.pair(any_coordinate)));
        }
    }
    for (const Value& face : faces.items()) add_triangles(mesh, face);
    return mesh;
}

Body load(const Value& name, const std::filesystem::path& file, bool own_materials,
          model::Scene& scene) {
    Body body;
    if (own_materials) {
        for (MeshPart& part : read_mesh_parts(file, scene)) {
            add_mesh(body, std::move(part.mesh), part.material);
        }
    } else {
        add_mesh(body, read_mesh(file, scene));
    }
    if (body.extent.empty()) {
        name.fail(fmt::format("\"{}\" has no faces", name.text()));
    }
    return body;
}

const Body& read_mesh_file(const Fields& fields, Context& context) {
    const Value& name = fields.at("file");
    const std::filesystem::path file = find_input(name.text(), context.folder, name.where);
    const std::filesystem::path identity = std::filesystem::canonical(file);
    const bool own_materials = fields.find("material") == nullptr;

    Body& original = context.meshes[{identity, own_materials, std::nullopt}];
    if (original.parts.empty()) original = load(name, file, own_materials, context.scene);

    const std::optional<double> crease = read_crease_degrees(fields);
    Body& body = context.meshes[{identity, own_materials, crease}];
    if (!body.parts.empty()) return body;
    for (const Part& part : original.parts) {
        const model::Mesh& mesh = *get<std::shared_ptr<const model::Mesh>>(part.shape);
        add_mesh(body, with_crease(mesh, crease), part.material);
    }
    return body;
}

}  // namespace

void add_mesh(Body& body, model::Mesh mesh, model::MaterialId material) {
    for (const Vec3f position : mesh.positions) {
        body.extent.add(mesh.anchor + cast<double>(position));
    }
    body.parts.push_back({std::make_shared<const model::Mesh>(std::move(mesh)), {}, material});
}

Body read_mesh_shape(const Fields& fields, Context& context) {
    if (fields.one_of({"file", "vertices"}).key == "file") {
        fields.find_one_of({"file", "faces", "uvs"});
        return read_mesh_file(fields, context);
    }
    Body body;
    add_mesh(body, with_crease(read_inline_mesh(fields), read_crease_degrees(fields)));
    return body;
}

}  // namespace balmer::import::scene_file
