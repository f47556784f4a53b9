#include <algorithm>
#include <bit>

#include <doctest/doctest.h>

#include "balmer/support/files.hpp"

#include "meshes.hpp"
#include "text_edits.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

const std::string quad = R"(ply
format ascii 1.0
comment a square
element vertex 4
property float x
property float y
property float z
property uchar red
property float s
property float t
element face 3
property list uchar int vertex_indices
end_header
0 0 0 255 0 0
2 0 0 255 1 0
2 2 0 255 1 1
0 +2 -0.5e0 255 0 1
0
2 0 1
4 0 1 2 3
)";

void check_quad(const model::Mesh& mesh) {
    CHECK(mesh.anchor == Vec3d{});
    CHECK(mesh.positions == std::vector<Vec3f>{{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, -0.5F}});
    CHECK(mesh.uvs == std::vector<Vec2f>{{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    CHECK(mesh.normals.empty());
    CHECK(mesh.triangles == Triangles{{0, 1, 2}, {0, 2, 3}});
}

template <class... Values>
std::string packed(std::endian order, Values... values) {
    std::string all;
    const auto add = [&](auto value) {
        auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
        if (order != std::endian::native) std::ranges::reverse(bytes);
        all.append(bytes.data(), bytes.size());
    };
    (add(values), ...);
    return all;
}

/// Faces first, every scalar type, and things to skip.
std::string binary_quad(std::endian order, double x) {
    std::string bytes = std::string("ply\r\nformat binary_") +
                        (order == std::endian::big ? "big" : "little") + R"(_endian 1.0
element face 1
property list uint8 float weights
property list ushort uint vertex_index
element edge 1
property list uchar short ends
element vertex 4
property double x
property short y
property char z
property float nx
property int ny
property uint16 nz
end_header)" + "\r\n";
    bytes += packed(order, '\1', 0.5F, std::uint16_t{4}, 0U, 1U, 2U, 3U, '\1', short{7});
    for (const auto [dx, y] : {Vec2i{0, -3}, Vec2i{1, -3}, Vec2i{1, 3}, Vec2i{0, 3}}) {
        bytes += packed(order, x + dx * 0.001, static_cast<short>(y), std::int8_t{-2}, 0.5F, -1,
                        std::uint16_t{40000});
    }
    return bytes;
}

}  // namespace

TEST_CASE("ASCII PLY reads the same however it was saved") {
    check_quad(mesh_from("a.ply", quad));
    check_quad(mesh_from("a.PLY", "\xEF\xBB\xBF" + replaced(quad, "\n", " \r\n")));
    check_quad(mesh_from("a.ply", quad.substr(0, quad.size() - 1)));
    check_quad(mesh_from("a.ply",
                         replaced(replaced(quad, " t\n", " texture_v\n"), " s\n", " texture_u\n")));

    const Scratch scratch;
    REQUIRE(std::system(("gzip '" + scratch.write("a.ply", quad).string() + "'").c_str()) == 0);
    const std::string zipped = read_file(scratch / "a.ply.gz");
    check_quad(mesh_from("a.ply.gz", zipped));
    CHECK(contains(mesh_error("a.ply.gz", zipped.substr(0, zipped.size() - 4)), "cut short"));
}

TEST_CASE("binary PLY keeps a millimetre 5000 km from the origin, in either byte order") {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        const std::string bytes = binary_quad(order, 5e6);
        const model::Mesh mesh = mesh_from("a.ply", bytes);
        CHECK(length(mesh.anchor + cast<double>(mesh.positions[1]) - Vec3d{5e6 + 0.001, -3, -2}) <
              1e-8);
        CHECK(mesh.normals[3] == Vec3f{0.5F, -1, 40000});
        CHECK(mesh.triangles == Triangles{{0, 1, 2}, {0, 2, 3}});
        for (std::size_t kept = 0; kept < bytes.size(); ++kept) {
            CHECK(contains(mesh_error("a.ply", bytes.substr(0, kept)), "a.ply:"));
        }
        CHECK(contains(mesh_error("a.ply", binary_quad(order, std::nan(""))),
                       "vertex 0 of 4: x must be finite"));
    }
}

TEST_CASE("records that straddle the read buffer are whole") {
    constexpr std::uint32_t count = 100000;
    const std::string header =
        "ply\nformat ascii 1.0\nelement vertex 100000\nproperty float x\nproperty float y\n"
        "property float z\nelement face 100000\nproperty list uchar uint "
        "vertex_indices\nend_header\n";
    std::string text = header;
    std::string binary = replaced(header, "ascii", "binary_big_endian");
    model::Mesh expected;
    for (std::uint32_t i = 0; i < count; ++i) {
        expected.positions.push_back({static_cast<float>(i), 1, 2});
        text += std::to_string(i) + " 1 2\n";
        binary += packed(std::endian::big, static_cast<float>(i), 1.0F, 2.0F);
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        expected.triangles.push_back({i, 0, 1});
        text += "3 " + std::to_string(i) + " 0 1\n";
        binary += packed(std::endian::big, '\3', i, 0U, 1U);
    }
    for (const std::string& bytes : {text, binary}) {
        const model::Mesh mesh = mesh_from("a.ply", bytes);
        CHECK(mesh.positions == expected.positions);
        CHECK(mesh.triangles == expected.triangles);
    }
}

TEST_CASE("a bad PLY file gives the place and the cause") {
    for (const auto& [from, to, message] : std::initializer_list<std::array<const char*, 3>>{
             {"4 0 1 2 3", "4 0 1 2 4", ":20:9: a vertex index must be a whole number from 0 to 3"},
             {"4 0 1 2 3", "4 0 1 2 -1", ":20:9: a vertex index"},
             {"4 0 1 2 3", "3 0 1 2 3", ":20:9: expected the end of the line"},
             {"4 0 1 2 3", "0", "no faces"},
             {"2 2 0 255", "2 nan 0 255", ":16:3: y must be finite"},
             {"2 2 0 255", "2 2,5 0 255", ":16:3: expected a number, found \"2,5\""},
             {"vertex 4", "vertex 2000000000", ":4:16: the file is too short"},
             {"face 3", "face 4", ":11:14: the file ends at face 3 of 4"},
             {"float y", "flaot y", ":6:10: unknown type \"flaot\"; did you mean \"float\""},
             {"float z", "float w", "x, y and z"}}) {
        const std::string error = mesh_error("a.ply", replaced(quad, from, to));
        CHECK_MESSAGE(contains(error, message), error);
    }
    CHECK(contains(mesh_error("a.stl", quad), "must end in"));
}
