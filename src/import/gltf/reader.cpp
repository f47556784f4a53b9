#include <array>

#include "balmer/import/gltf.hpp"

#include "keyframes.hpp"
#include "primitive.hpp"
#include "viewing.hpp"

namespace balmer::import {
namespace gltf {
namespace {

/// The copies of a node's mesh that EXT_mesh_gpu_instancing places within it, or else just one.
std::vector<Transformd> copies_in(Document& document, const Json& node) {
    const Json attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
    std::optional<std::size_t> count;
    const auto column = [&](const char* name, std::string_view type) {
        if (!attributes[name]) return std::vector<float>{};
        const Accessor accessor(document, attributes[name], {type});
        if (!count)
            document.spend(accessor.count() * (sizeof(model::Instance) / sizeof(float)),
                           attributes);
        count = count.value_or(accessor.count());
        return accessor.with_count(*count).floats();
    };
    const std::vector<float> offsets = column("TRANSLATION", "VEC3");
    const std::vector<float> rotations = column("ROTATION", "VEC4");
    const std::vector<float> scales = column("SCALE", "VEC3");
    std::vector<Transformd> copies(count.value_or(1));
    for (std::size_t i = 0; i < copies.size(); ++i) {
        const auto row = [&]<std::size_t Width>(const std::vector<float>& values,
                                                std::array<double, Width> result) {
            if (!values.empty()) std::copy_n(&values[i * Width], Width, result.begin());
            return result;
        };
        copies[i] = compose(row(offsets, std::array{0.0, 0.0, 0.0}),
                            row(rotations, std::array{0.0, 0.0, 0.0, 1.0}),
                            row(scales, std::array{1.0, 1.0, 1.0}));
    }
    return copies;
}

/// Puts the nodes' meshes in the scene. Those that repeat or move are instances.
class MeshPlacer {
public:
    MeshPlacer(Document& document, const Hierarchy& hierarchy, std::span<const std::size_t> nodes)
        : document_(document),
          hierarchy_(hierarchy),
          materials_(document),
          nodes_(document["nodes"]),
          meshes_(document["meshes"]) {
        for (const std::size_t node : nodes) {
            if (const Json mesh = nodes_.item(node)["mesh"]) ++uses_[mesh.index_in(meshes_)];
        }
    }

    void add(std::size_t index) {
        const Json node = nodes_.item(index);
        if (!node["mesh"]) return;
        const std::size_t mesh = node["mesh"].index_in(meshes_);
        const std::size_t top = hierarchy_.top_of(index);
        const std::string name = name_of(node, "node", index),
                          asset = name_of(nodes_.item(top), "node", top);
        const bool is_bent = node["skin"] || hierarchy_.weights_of(index);
        const std::vector<model::Motion> motions = motions_of(index);
        const std::size_t name_cost = (name.size() + asset.size()) / sizeof(float);
        document_.spend(name_cost * (motions.size() + 1), node);
        if (motions.size() == 1 && !motions.front().moves() && (is_bent || uses_[mesh] == 1)) {
            for (model::Object& object : objects_of(index, meshes_.item(mesh))) {
                document_.spend(name_cost, node);
                object.placement = motions.front();
                object.name = name;
                object.asset = asset;
                document_.scene.objects.push_back(std::move(object));
            }
            return;
        }
        Id<model::Group> own;
        Id<model::Group>& group = is_bent ? own : groups_[mesh];
        if (!group)
            group = append(document_.scene.groups, {name_of(meshes_.item(mesh), "mesh", mesh),
                                                    objects_of(index, meshes_.item(mesh))});
        for (const model::Motion& motion : motions)
            document_.scene.instances.push_back({group, motion, document_.where(), name, asset});
    }

private:
    std::vector<model::Motion> motions_of(std::size_t index) const {
        // A skin's joints place it, whatever its node does.
        if (nodes_.item(index)["skin"]) return {model::Motion{}};
        std::vector<model::Motion> motions;
        for (const Transformd& node_from_mesh : copies_in(document_, nodes_.item(index))) {
            const auto adjust = [&](const Transformd& world_from_node) {
                return invertible(world_from_node * node_from_mesh);
            };
            for (model::Motion& motion : split_by_hand(hierarchy_.keys_of(index, adjust)))
                motions.push_back(std::move(motion));
        }
        return motions;
    }

    std::vector<model::Object> objects_of(std::size_t node, const Json& mesh) {
        const Deformation deformation{weights_of(node, mesh), joints_of(nodes_.item(node)["skin"])};
        std::vector<model::Object> objects;
        for (const Json& primitive : mesh["primitives"].items()) {
            document_.spend(sizeof(model::Object) + primitive["targets"].size(), primitive);
            const LoadedMaterial& material = materials_.of(primitive);
            model::Mesh shape = read_primitive(document_, primitive, material, deformation);
            if (shape.triangles.empty()) continue;
            objects.push_back({.shape = std::make_shared<const model::Mesh>(std::move(shape)),
                               .material = material.id,
                               .where = document_.where()});
        }
        return objects;
    }

    std::vector<double> weights_of(std::size_t node, const Json& mesh) const {
        const std::optional<Track>& track = hierarchy_.weights_of(node);
        std::vector<double> weights(track ? track->width() : mesh["weights"].size());
        document_.spend(weights.size(), mesh);
        if (!track) return mesh["weights"].numbers_or(weights);
        if (track->moves())
            document_.warn(
                "morph targets are animated, but keep the shape that they have at time 0");
        track->read(0, weights);
        return weights;
    }

    std::vector<Transformd> joints_of(const Json& index) const {
        std::vector<Transformd> joints;
        if (!index) return joints;
        const Json skin = index.pick_from(document_["skins"]);
        document_.spend(skin["joints"].size() * sizeof(Transformd), skin);
        for (const Json& joint : skin["joints"].items()) {
            const std::size_t node = joint.index_in(nodes_);
            if (hierarchy_.moves(node))
                document_.warn("a skin is animated, but keeps the pose that it has at time 0");
            joints.push_back(hierarchy_.world_from_node(node, 0));
        }
        const Json bind = skin["inverseBindMatrices"];
        if (!bind) return joints;
        const std::vector<float> matrices = Accessor(document_, bind, {"MAT4"}).floats();
        if (matrices.size() < 16 * joints.size()) bind.fail("must have one for each joint");
        for (std::size_t i = 0; i < joints.size(); ++i)
            joints[i] = joints[i] * matrix_at(&matrices[16 * i]);
        return joints;
    }

    Document& document_;
    const Hierarchy& hierarchy_;
    Materials materials_;
    Json nodes_, meshes_;
    /// By mesh.
    std::map<std::size_t, int> uses_;
    std::map<std::size_t, Id<model::Group>> groups_;
};

}  // namespace
}  // namespace gltf

model::Scene read_gltf(const std::filesystem::path& file, const GltfOptions& options,
                       model::Scene start) {
    gltf::Document document(file, std::move(start));
    document.scene.up = {0, 1, 0};
    document.scene.states_metres = true;
    document.scene.is_model = true;
    const gltf::Hierarchy hierarchy(document, options.frames_per_second);
    const std::vector<std::size_t> nodes = hierarchy.shown_nodes();
    add_camera(document, hierarchy, nodes, options.camera);
    gltf::MeshPlacer placer(document, hierarchy, nodes);
    for (const std::size_t node : nodes) {
        add_light(document, hierarchy, node);
        placer.add(node);
    }
    return std::move(document.scene);
}

}  // namespace balmer::import
