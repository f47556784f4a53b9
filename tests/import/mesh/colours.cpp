#include <doctest/doctest.h>

#include "meshes.hpp"

namespace balmer::test {
namespace {

/// Of the first corner of each triangle, with an sRGB value of 188 rounded to the 0.5 it stands
/// for.
std::vector<Vec3f> colours_in(std::string_view name, const std::string& text) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write(name, text);
    model::Scene scene;
    const import::MeshPart part = import::read_mesh_parts(file, scene).at(0);
    CHECK(import::read_mesh_scene(file, {}).materials.back().name == "vertex-colors");
    CHECK(scene.materials.at(part.material.index).name == "vertex-colors");
    std::vector<Vec3f> colours;
    for (const auto& triangle : part.mesh.triangles) {
        Vec3f colour = part.mesh.colours.at(triangle[0]);
        for (int i = 0; i < 3; ++i) colour[i] = std::round(colour[i] * 100) / 100;
        colours.push_back(colour);
    }
    return colours;
}

}  // namespace

TEST_CASE("OBJ's vertex colours are sRGB, up to 1 or to 255") {
    const std::vector<Vec3f> expected{{1, 0.5, 0}, {1, 1, 1}};
    const std::string rest = "v 1 0 0\nv 0 1 0 1\nf 1 2 3\nf 3 1 2\n";
    CHECK(colours_in("a.obj", "v 0 0 0 1 0.737 0\n" + rest) == expected);
    CHECK(colours_in("a.obj", "v 0 0 0 255 188 0\n" + rest) == expected);
    CHECK(mesh_from("a.obj", "v 0 0 0 1 0.737 0\n" + rest).colours.empty());
}

TEST_CASE("PLY's face colours win, unless only its vertex colours vary") {
    const auto ply = [](const std::string& second_face) {
        return "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float "
               "y\nproperty float z\n"
               "property float red\nproperty float green\nproperty float blue\nelement face 2\n"
               "property list uchar int vertex_indices\nproperty uchar red\nproperty uchar "
               "green\nproperty uchar blue\nend_header\n"
               "0 0 0 0 1 0\n1 0 0 1 1 1\n1 1 0 1 1 1\n0 1 0 1 1 1\n4 0 1 2 3 255 188 0\n3 0 1 2 " +
               second_face + "\n";
    };
    CHECK(colours_in("a.ply", ply("0 0 255")) ==
          std::vector<Vec3f>{{1, 0.5, 0}, {1, 0.5, 0}, {0, 0, 1}});
    CHECK(colours_in("a.ply", ply("255 188 0")) == std::vector<Vec3f>(3, {0, 1, 0}));
}

}  // namespace balmer::test
