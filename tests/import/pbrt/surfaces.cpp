// The shapes that become triangles.

#include <map>
#include <numbers>

#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;
using doctest::Approx;

namespace {

model::Mesh mesh_from(const std::string& shape) { return mesh_of(read_world("Shape " + shape)); }

double total_area(const model::Mesh& mesh) {
    double area = 0;
    for (const auto [a, b, c] : mesh.triangles) {
        const auto& at = mesh.positions;
        area += length(cross(at[b] - at[a], at[c] - at[a])) / 2;
    }
    return area;
}

model::Mesh octahedron(int levels) {
    return mesh_from(R"("loopsubdiv" "point3 P" [1 0 0 0 1 0 -1 0 0 0 -1 0 0 0 1 0 0 -1]
        "integer indices" [0 1 4 1 2 4 2 3 4 3 0 4 1 0 5 2 1 5 3 2 5 0 3 5] "integer levels" )" +
                     std::to_string(levels));
}

}  // namespace

TEST_CASE("a subdivided vertex lies at its limit, whatever the level") {
    // Four neighbours of weight 3/32 give each a limit weight of 1/8, and here they cancel.
    const model::Mesh coarse = octahedron(1);
    const model::Mesh fine = octahedron(3);
    CHECK(octahedron(0).positions.at(4) == Vec3f{0, 0, 0.5});
    CHECK(length(fine.positions.at(4) - Vec3f{0, 0, 0.5}) < 1e-6);
    for (std::size_t i = 0; i < coarse.positions.size(); ++i) {
        CHECK(length(coarse.positions[i] - fine.positions.at(i)) < 1e-6);
    }
    CHECK(length(fine.normals.at(4) - Vec3f{0, 0, -1}) < 1e-6);
}

TEST_CASE("subdivision keeps a surface closed") {
    const model::Mesh mesh = octahedron(3);
    CHECK(mesh.triangles.size() == 8 * 64);
    CHECK(mesh.positions.size() == 2 + mesh.triangles.size() / 2);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    for (const auto& corners : mesh.triangles) {
        for (int i = 0; i < 3; ++i) ++edges[{corners[i], corners[(i + 1) % 3]}];
    }
    for (const auto& [ends, count] : edges) {
        CHECK((count == 1 && edges.contains({ends.second, ends.first})));
    }
}

TEST_CASE("a boundary is smoothed along itself, and a flat cage stays flat") {
    const model::Mesh mesh = mesh_from(R"("loopsubdiv" "integer levels" 1
        "point3 P" [0 0 0 1 0 0 1 1 0 0 1 0 9 9 9] "integer indices" [0 1 2 0 2 3 1 1 2])");
    // The corner refines to 1/8, between 1/2 and 0, and pbrt's limit weights are 3/5, 1/5 and 1/5.
    CHECK(length(mesh.positions.at(0) - Vec3f{0.175F, 0.175F, 0}) < 1e-6);
    CHECK(mesh.triangles.size() == 8);
    for (const auto& corners : mesh.triangles) {
        for (const std::uint32_t i : corners) CHECK(mesh.normals.at(i) == Vec3f{0, 0, -1});
    }
}

TEST_CASE("a flat patch is two triangles, and takes \"power\" once") {
    const model::Scene scene = read_world(R"(AreaLightSource "diffuse" "float power" 7
        Shape "bilinearmesh" "point3 P" [0 0 0 4 0 0 1 1 0 3 1 0])");
    const model::Mesh& mesh = mesh_of(scene);
    CHECK(mesh.triangles == decltype(mesh.triangles){{0, 1, 3}, {0, 3, 2}});
    CHECK(mesh.uvs.at(2) == Vec2f{0, 1});
    CHECK(mesh.normals.empty());
    CHECK(material_of<model::Emissive>(scene).emission.amount == 7);
    CHECK(scene.warnings.empty());
}

TEST_CASE("a warped patch follows z = xy") {
    const model::Mesh mesh = mesh_from(R"("bilinearmesh" "point3 P" [0 0 0 1 0 0 0 1 0 1 1 1])");
    for (const auto [a, b, c] : mesh.triangles) {
        for (const std::uint32_t other : {b, c}) {
            const Vec3f middle = (mesh.positions[a] + mesh.positions[other]) / 2;
            const double slope = std::hypot(1, middle.x, middle.y);
            CHECK(std::abs(middle.z - middle.x * middle.y) / slope < 1e-3 * std::sqrt(3));
        }
        const Vec3f corner = mesh.positions[a];
        CHECK(length(mesh.normals[a] - normalize(Vec3f{-corner.y, -corner.x, 1})) < 1e-6);
        CHECK(mesh.uvs[a] == Vec2f{corner.x, corner.y});
    }
}

TEST_CASE("a curve is a tube or a ribbon of its width") {
    const std::string line = R"("curve" "point3 P" [0 0 0 1 0 0 2 0 0 3 0 0] "float width" 0.5 )";
    CHECK(total_area(mesh_from(line)) == Approx(3 * 0.5 * std::numbers::pi));
    // A B-spline stops short of its outer controls.
    const model::Mesh ribbon = mesh_from(line + R"("string basis" "bspline" "string type" "ribbon"
        "normal N" [0 0 2 0 0 2] "float width1" 0)");
    CHECK(total_area(ribbon) == Approx(0.25));
    CHECK(ribbon.positions.front() == Vec3f{1, -0.25, 0});
    CHECK(ribbon.normals.front() == Vec3f{0, 0, 1});

    const model::Mesh parabola = mesh_from(R"("curve" "integer degree" 2 "float width" 1e-4
        "point3 P" [-1 1 0 0 -1 0 1 1 0])");
    CHECK(parabola.triangles.size() == 512);
    for (const Vec3f p : parabola.positions) CHECK(std::abs(p.y - p.x * p.x) < 2e-4);
}
