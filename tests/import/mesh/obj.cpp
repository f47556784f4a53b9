#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "meshes.hpp"
#include "text_edits.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

const std::string corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

const std::string cube = corners +
                         "v 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
                         "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

/// Only weighting by angle gives the diagonals, as corners touch unequal numbers of triangles.
void check_round_cube(const model::Mesh& mesh) {
    REQUIRE(mesh.normals.size() == mesh.positions.size());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        CHECK(length(mesh.normals[i] - normalize(mesh.positions[i] - Vec3f{0.5, 0.5, 0.5})) < 1e-6);
    }
}

/// Triangles that overlap or leave the outline would have more area than the polygon.
void check_covers(const std::vector<Vec2i>& outline) {
    std::string text;
    std::string face = "f";
    double twice_area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2i next = outline[(i + 1) % outline.size()];
        twice_area += outline[i].x * next.y - outline[i].y * next.x;
        text += fmt::format("v {} 0 {}\n", outline[i].x, outline[i].y);
        face += fmt::format(" {}", i + 1);
    }
    const model::Mesh mesh = mesh_from("a.obj", text + face);
    double signed_sum = 0, sum = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        const float y =
            cross(mesh.positions[c] - mesh.positions[a], mesh.positions[b] - mesh.positions[a]).y;
        signed_sum += y;
        sum += std::abs(y);
    }
    CHECK(signed_sum == twice_area);
    CHECK(sum == std::abs(twice_area));
}

/// A triangle whose material has the given statements.
struct Painted {
    explicit Painted(const std::string& statements) {
        scratch.write("my lib/maps/old wood.png", "");
        scratch.write("my lib/a b.mtl", "newmtl Material #2\n" + statements);
        const auto file = scratch.write(
            "a.obj", corners + "mtllib my lib\\a b.mtl\nusemtl Material #2\nf 1 2 3\n");
        material = import::read_mesh_parts(file, scene).at(0).material;
    }

    template <class Kind>
    Kind as() const {
        return get<Kind>(scene.materials.at(material.index).kind);
    }

    Scratch scratch;
    model::Scene scene;
    model::MaterialId material;
};

double value_of(const model::Input& input) {
    return model::value_at(get<model::Spectrum>(input), 550);
}

}  // namespace

TEST_CASE("OBJ reads the same however it was written") {
    for (const std::string& text :
         {corners + "f 1 2 3 4", corners + "f -4 -3 -2 -1 # done\nv 9 9 9",
          "f 1/ 2/ 3// 4\n" + corners,
          "\xEF\xBB\xBF# C:\\maps\\\r\n" + replaced(corners + "f 1 2 \\\n\t3 4\n", "\n", "\r\n"),
          replaced(corners, "\n", " 0.5 0.5 0.5\r") + "mtllib gone.mtl\rusemtl x\rf 1 2 3 4\r"}) {
        const model::Mesh mesh = mesh_from("a.OBJ", text);
        CHECK(mesh.positions == std::vector<Vec3f>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
        CHECK(mesh.triangles == Triangles{{0, 1, 2}, {0, 2, 3}});
    }
}

TEST_CASE("a bad OBJ file gives the place and the cause") {
    for (const auto& [text, message] : std::initializer_list<std::array<const char*, 2>>{
             {"v 1 2x 3", ":5:5: expected a number, found \"2x\""},
             {"v 1 +-2 3", ":5:5: expected a number, found \"+-2\""},
             {"v 1 2", ":5:6: expected a number, found nothing"},
             {"vn 1 nan 3", ":5:6: expected a finite number"},
             {"v 1 1e39 3", ":5:5: expected a finite number"},
             {"f 1 2 \\\n 3\nf 1 \\\n 2 5", ":8:4: index 5 is out of range"},
             {"f 0 1 2", ":5:3: index 0"},
             {"f -5 1 2", ":5:3: index -5"},
             {"f 1//1 2//1 3//1", "0 \"vn\" lines"},
             {"vertex 1 2 3", ":5:1: unknown OBJ statement"},
             {"", "no faces"}}) {
        const std::string error = mesh_error("a.obj", corners + text);
        CHECK_MESSAGE(contains(error, message), error);
    }
}

TEST_CASE("faces may differ in what they give, and zero normals are flat") {
    const Scratch scratch;
    model::Scene scene;
    const model::Mesh mesh = import::read_mesh(
        scratch.write("a.obj", corners +
                                   "vn 0 0 2\nvn 0 0 0\nvt 0.5 1\nf 1 2 3\nf 1/1/1 3/1/1 4/1/1\n"
                                   "f 1//1 2//2 4//1\nf 2//2 3//2 4//2\n"),
        scene);
    REQUIRE(mesh.normals.size() == mesh.positions.size());
    REQUIRE(mesh.uvs.size() == mesh.positions.size());
    for (std::size_t i = 0; i < 4; ++i) {
        for (const std::uint32_t vertex : mesh.triangles.at(i)) {
            CHECK(mesh.normals[vertex] == (i == 1 ? Vec3f{0, 0, 1} : Vec3f{}));
            CHECK(mesh.uvs[vertex] == (i == 1 ? Vec2f{0.5, 1} : Vec2f{}));
        }
    }
    CHECK(scene.warnings.size() == 1);
}

TEST_CASE("concave polygons are covered exactly, from any corner and either way round") {
    std::vector<std::vector<Vec2i>> outlines{
        {{0, 0}, {4, 1}, {0, 2}, {2, 1}},
        {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
        {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}};
    std::mt19937 random(1);
    for (int skyline = 0; skyline < 8; ++skyline) {
        std::vector<Vec2i>& outline = outlines.emplace_back(std::vector<Vec2i>{{12, 0}, {0, 0}});
        for (int x = 0; x < 12; ++x) {
            const int height = 1 + static_cast<int>(random() % 4);
            outline.insert(outline.end(), {{x, height}, {x + 1, height}});
        }
    }
    for (std::vector<Vec2i>& outline : outlines) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            check_covers(outline);
            check_covers({outline.rbegin(), outline.rend()});
            std::rotate(outline.begin(), outline.begin() + 1, outline.end());
        }
    }
}

TEST_CASE("smoothing groups are smooth within and sharp between") {
    check_round_cube(mesh_from("a.obj", "s 1\n" + cube));
    CHECK(mesh_from("a.obj", "s off\n" + cube).normals.empty());
    const model::Mesh lidded =
        mesh_from("a.obj", "s 1\n" + replaced(cube, "f 5 6 7 8\n", "s 2\nf 5 6 7 8\ns 1\n"));
    CHECK(lidded.positions.size() == 12);
    CHECK(lidded.normals[lidded.triangles[2][0]] == Vec3f{0, 0, 1});
}

TEST_CASE("smooth_normals splits at creases, and welds equal positions") {
    model::Mesh mesh = mesh_from("a.obj", cube);
    import::smooth_normals(mesh, 90);
    CHECK(mesh.positions.size() == 24);
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3f flat =
            cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        for (const std::uint32_t vertex : {a, b, c})
            CHECK(length(mesh.normals[vertex] - flat) < 1e-6);
    }
    import::smooth_normals(mesh, 91);
    check_round_cube(mesh);
}

TEST_CASE("a position may have any number of distinct vertices") {
    std::string text = corners;
    for (int i = 1; i <= 100; ++i) text += fmt::format("vt {0} 0\nf 1/{0} 2 3\nf 1/{0} 3 4\n", i);
    const model::Mesh mesh = mesh_from("a.obj", text);
    CHECK(mesh.positions.size() == 103);
    for (int i = 0; i < 200; ++i) CHECK(mesh.uvs[mesh.triangles.at(i)[0]].x == 1 + (i >> 1));
}

TEST_CASE("an OBJ file has one part for each material that it uses") {
    const Scratch scratch;
    scratch.write("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl spare\nmap_Kd gone.png\n");
    scratch.write("b.mtl", "newmtl blue\nKd 0 0 1\n");
    model::Scene scene;
    const auto read = [&](const std::string& text) {
        return import::read_mesh_parts(scratch.write("a.obj", corners + text), scene);
    };
    const auto parts = read(
        "mtllib a.mtl b.mtl\nf 1 2 3\nusemtl red\nf 1 2 3\nusemtl blue\nf 2 3 4\nusemtl red\nf 1 3 "
        "4\n");
    REQUIRE(parts.size() == 3);
    CHECK(!parts[0].material);
    CHECK(scene.materials.at(parts[1].material.index).name == "red");
    CHECK(parts[1].mesh.triangles == Triangles{{0, 1, 2}, {0, 2, 3}});
    CHECK(parts[2].mesh.positions == std::vector<Vec3f>{{1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    CHECK(scene.materials.size() == 2);
    CHECK(scene.input_files.size() == 3);

    const auto error = [&](const char* text) {
        return message_of<InputError>([&] { read(text); });
    };
    read("mtllib c.mtl\nf 1 2 3");
    CHECK(contains(scene.missing_files.at(0).error.what(), "a.obj:5:8: cannot read"));
    read("mtllib a.mtl\nusemtl spare\nf 1 2 3");
    CHECK(contains(scene.missing_files.back().error.what(), "a.mtl:4:8: cannot read"));
    CHECK(contains(error("mtllib a.mtl\nusemtl rad"), "did you mean \"red\""));
}

TEST_CASE("MTL materials become their nearest match") {
    using namespace model;
    using doctest::Approx;
    CHECK(value_of(Painted("Kd 0.25 # grey\nKs 0 0 0").as<Diffuse>().reflectance) == Approx(0.25));
    CHECK(value_of(Painted("Kd 0.5\nillum 4\nNi 1").as<Diffuse>().reflectance) == Approx(0.5));
    CHECK(value_of(Painted("Ks 0.9\nillum 5").as<Mirror>().reflectance) == Approx(0.9));
    CHECK(value_at(Painted("illum 7\nNi 1.33").as<Glass>().ior, 550) == 1.33);
    CHECK(value_of(Painted("Kd 0.5\nKs 0.5\nNs 30").as<CoatedDiffuse>().coat.roughness.u) ==
          Approx(0.5));
    CHECK(value_of(Painted("Kd 0\nKs 0.9\nNs 510").as<Conductor>().roughness.v) == Approx(0.25));
    CHECK(value_of(Painted("Kd 0.5\nPm 1\nPr 0.3").as<Conductor>().roughness.u) == 0.3);

    const Painted lamp("Kd 0.75\nKe 10 20 0");
    CHECK(lamp.as<Emissive>().emission.amount == Approx(2.12639 + 14.30337));
    const Material& surface = lamp.scene.materials.at(lamp.as<Emissive>().surface.index);
    CHECK(value_of(get<Diffuse>(surface.kind).reflectance) == Approx(0.75));

    CHECK(contains(message_of<InputError>([] { Painted("Kd 1 -1 0"); }), "a b.mtl:2:6: "));
    CHECK(Painted("Kd 0.5\nKa 1 1 1\nd 1\nPs 0\ndisp a.png\ndisp b.png").scene.warnings.size() ==
          1);
}

TEST_CASE("map_Kd takes its options, and is multiplied by Kd") {
    const Painted wood("Kd 0.5\nmap_Kd -s 2 3 1 -o 0.5 -clamp on maps\\old wood.png\r\n");
    const auto texture = [&](const model::Input& input) {
        return wood.scene.textures.at(get<model::TextureId>(input).index).kind;
    };
    const auto product = get<model::ProductTexture>(texture(wood.as<model::Diffuse>().reflectance));
    CHECK(value_of(product.second) == doctest::Approx(0.5));
    const auto picture = get<model::ImageTexture>(texture(product.first));
    CHECK(picture.file.path == wood.scratch / "my lib/maps/old wood.png");
    CHECK(picture.mapping({1, 1}) == Vec2f{2.5, 3});
    CHECK(picture.wrap == Wrap::clamp);
    CHECK(wood.scene.input_files.back() == picture.file.path);
}

TEST_CASE("d, Tr and map_d make holes, and bump and norm make relief") {
    const auto only = [](const Painted& painted) { return painted.scene.materials.back(); };
    const auto opacity = [&](const char* text) {
        return value_of(only(Painted(text)).opacity.value_or(model::constant_input(1)));
    };
    CHECK(opacity("d 0.25\nTr 1") == doctest::Approx(0.25));
    CHECK(opacity("Tr 0.25") == doctest::Approx(0.75));
    CHECK(opacity("illum 7\nNi 1.5\nd 0.1") == 1);

    const auto last_channel = [](const char* text) {
        return get<model::ImageTexture>(Painted(text).scene.textures.back().kind).file.channel;
    };
    CHECK(last_channel("map_d maps/old wood.png") == model::Channel::coverage);
    CHECK(last_channel("map_d -imfchan g maps/old wood.png") == model::Channel::green);
    CHECK(last_channel("map_Kd maps/old wood.png\nmap_d maps/old wood.png") ==
          model::Channel::alpha);

    const auto relief = [&](const char* text) {
        return only(Painted(text)).relief.value_or(model::Relief{});
    };
    CHECK(relief("bump -bm 3 maps/old wood.png").strength == doctest::Approx(0.03));
    CHECK(relief("norm maps/old wood.png").kind == ReliefKind::normals);
}
