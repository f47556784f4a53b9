#pragma once

#include <map>
#include <tuple>

#include "modifiers.hpp"
#include "outline.hpp"

namespace balmer::import::radiance {

/// Turns surfaces into objects. The polygons and cones of one file, material and xform name become
/// one mesh, but each lamp stays an object of its own.
class Surfaces {
public:
    explicit Surfaces(model::Scene& scene) : scene_(scene) {}

    void add(const Primitive& surface, const Placing& placing, const Finish& finish,
             model::MaterialId material);

    /// Hands over the meshes.
    void finish();

private:
    struct Item {
        const Primitive& surface;
        const Placing& placing;
        const Finish& finish;
        model::MaterialId material;

        bool is_flipped() const { return surface.faces_inwards != placing.is_inverted; }
        /// The point whose coordinates start at that real.
        Vec3d point(std::size_t first) const;
    };

    struct PendingMesh {
        std::size_t object = 0;
        const Primitive* first = nullptr;
        std::vector<Vec3d> points;
        model::Mesh mesh;
        bool has_many = false;
    };

    /// Material, file, prefix, and whether it has normals.
    using MeshKey = std::tuple<std::uint32_t, const void*, std::string, bool>;

    model::Object& add_object(const Item& item);
    PendingMesh& mesh_for(const Item& item, bool is_smooth);
    void add_polygon(const Item& item);
    void add_sphere(const Item& item);
    void add_ring(const Item& item);
    void add_cone(const Item& item);
    void add_tapered(const Item& item, const Transformd& pose, Vec2d radii, bool faces_inwards);
    void skip(const Primitive& surface);

    model::Scene& scene_;
    std::vector<PendingMesh> meshes_;
    std::map<MeshKey, std::size_t, std::less<>> mesh_index_;
    Outline outline_;
    std::vector<Vec3d> corners_;
    bool has_skipped_ = false;
};

}  // namespace balmer::import::radiance
