#include <numbers>

#include "reading.hpp"

namespace balmer::test {
namespace {

const std::string ball = std::string(grey) + "grey sphere ball 0 0 4 1 0 0 .5\n";

struct Cover {
    double area = 0;
    /// The sum of the triangles' normals, each as long as its area.
    Vec3d front;
    /// Positive if the mesh is closed and faces outwards.
    double volume = 0;
};

Cover cover_of(const model::Object& object) {
    const model::Mesh& mesh = mesh_of(object);
    Cover cover;
    for (const auto [i, j, k] : mesh.triangles) {
        const auto at = [&](std::uint32_t index) { return cast<double>(mesh.positions[index]); };
        const Vec3d normal = cross(at(j) - at(i), at(k) - at(i)) / 2;
        cover.area += length(normal);
        cover.front += normal;
        cover.volume += dot(at(i), normal) / 3;
    }
    return cover;
}

Cover cover_of(const std::string& text) { return cover_of(read_rad(grey + text).objects.at(0)); }

Transformd pose_of(const model::Object& object) { return object.placement.keys.at(0).transform; }

bool is_at(const model::Object& object, Vec3d position) {
    return length(pose_of(object).origin - position) < 1e-9;
}

double reflectance_of(const model::Scene& scene, std::size_t object) {
    return value_at(get<model::Spectrum>(material_of<model::Diffuse>(scene, object).reflectance),
                    550);
}

TEST_CASE("a hole at the end of a seam is a hole whichever way it runs") {
    for (const char* hole : {"1 1 0 1 2 0 3 2 0 3 1 0", "1 1 0 3 1 0 3 2 0 1 2 0"}) {
        const Cover cover = cover_of(std::string("grey polygon wall 0 0 30 0 0 0 4 0 0 4 3 0 0 3 0 "
                                                 "0 0 0 ") +
                                     hole + " 1 1 0");
        CHECK(cover.area == close_to(10));
        CHECK(cover.front.z == close_to(10));
    }
    CHECK(cover_of("grey polygon ell 0 0 18 2 0 1 1 0 1 1 0 2 0 0 2 0 0 0 2 0 0").area ==
          close_to(3));
}

TEST_CASE("genbox makes a closed box, which a mirror leaves facing outwards") {
    CHECK(cover_of("!genbox grey b 1 2 3").volume == close_to(6));
    CHECK(cover_of("!genbox grey b 1 2 3 -i").volume == close_to(-6));
    CHECK(cover_of("!genbox grey b 1 2 3 | xform -mx").volume == close_to(6));
    CHECK(cover_of("!genbox grey b 1 2 3 | xform -I -s 2").volume == close_to(-48));
    // A core of side 2, six slabs, twelve prisms and eight tetrahedra.
    CHECK(cover_of("!genbox grey b 4 4 4 -b 1").volume == close_to(8 + 24 + 12 + 8.0 / 6));
    CHECK(read_rad(std::string(grey) + "!genbox grey b 4 4 4 -r 1").objects.size() == 1 + 12 + 8);
}

TEST_CASE("a cone faces outwards, and a cup inwards") {
    const Cover cone = cover_of("grey cone c 0 0 8 0 0 0 0 0 4 3 0");
    CHECK(cone.area == close_to(15 * std::numbers::pi, 2e-3));
    CHECK(cone.front.z > 0);
    CHECK(cover_of("grey cup c 0 0 8 0 0 0 0 0 4 3 0").front.z < 0);
}

TEST_CASE("xform moves in the order of its options, and nests from each file's folder") {
    const Scratch scratch;
    scratch.write("parts/a ball.rad", ball);
    scratch.write("parts/row.rad", "!xform -n row -a 2 -t 0 0 1 -i 3 -t 0 1 0 'a ball.rad'");
    const model::Scene scene =
        read_rad("!xform -n top -s 2 \\\r\n -rz 90 parts\\row.rad # two balls", scratch);
    REQUIRE(scene.objects.size() == 2);
    CHECK(is_at(scene.objects[0], {-6, 2, 0}));
    CHECK(is_at(scene.objects[1], {-6, 2, 2}));
    CHECK(length(pose_of(scene.objects[0]).x) == close_to(1));
    CHECK(scene.objects[0].name == "top.row.ball");
    CHECK(scene.materials.size() == 1);
    CHECK(scene.input_files.size() == 3);
}

TEST_CASE("xform reads its options from a file, and the outermost -m holds") {
    const Scratch scratch;
    scratch.write("ball.rad", ball);
    scratch.write("places.txt", "# two\n-t 1 0 0\n-t 2 0 0\n");
    const model::Scene scene = read_rad(
        "void plastic dark 0 0 5 .1 .1 .1 0 0\n!xform -m grey -f places.txt ball.rad | xform -m "
        "dark",
        scratch);
    REQUIRE(scene.objects.size() == 2);
    CHECK(is_at(scene.objects[1], {3, 0, 0}));
    CHECK(reflectance_of(scene, 1) == 0.1);
}

TEST_CASE("a surface takes the latest definition before it, or else the only one after") {
    const model::Scene scene = read_rad(std::string(triangle) + grey +
                                        "void brightfunc half 2 A1 . 0 1 .5\n"
                                        "half alias dim grey\ninherit alias same dim\n"
                                        "void alias plain dim\n"
                                        "same sphere a 0 0 4 0 0 0 1 plain sphere b 0 0 4 0 0 0 1\n"
                                        "void plastic plain 0 0 5 .9 .9 .9 0 0\n"
                                        "plain sphere c 0 0 4 0 0 0 1 void sphere d 0 0 4 0 0 0 1");
    REQUIRE(scene.objects.size() == 4);
    const std::array expected{0.5, 0.25, 0.5, 0.9};
    for (std::size_t i = 0; i < 4; ++i) CHECK(reflectance_of(scene, i) == expected[i]);
    CHECK(scene.materials[scene.objects[1].material.index].name == "same");
}

TEST_CASE("the polygons of a material become one mesh, with obj2rad's normals") {
    const model::Scene flat =
        read_rad(std::string(grey) + triangle + "!genbox grey box 1 1 1 | xform -a 100 -t 2 0 0");
    REQUIRE(flat.objects.size() == 1);
    CHECK(flat.objects[0].name == "grey");
    CHECK(cover_of(flat.objects[0]).area == close_to(600.5));

    const model::Scene smooth = read_rad(std::string(grey) +
                                         "grey texfunc Phong 4 dx dy dz tmesh.cal 0\n"
                                         "10 2  .75 0 0  0 0 0  0 0 1\n"
                                         "Phong polygon t 0 0 9 0 0 0 1 0 0 0 1 0");
    const Vec3f normal = mesh_of(smooth).normals.at(1);
    CHECK(length(normal - Vec3f{0.6F, 0, 0.8F}) < 1e-6);
}

TEST_CASE("views and points come from their own files") {
    const Scratch scratch;
    const std::array files{
        scratch.write("a.VF",
                      "rvu -vtv -vp 1 2 3 -vd 2 0 0 -vu 0 0 1 -vh 90 -vv 53.1301 -vo 0 -va 0"),
        scratch.write("desk.txt", "0 0 .8 0 0 1\r\n1 0 .8 0 2 0\r\n")};
    CHECK(import::is_radiance(files[1]));
    CHECK(!import::is_radiance(scratch.write("lamp.txt", "380 1\n390 2\n")));
    const model::Scene scene = import::read_radiance(files);
    const Transformd camera = scene.camera.value_or(model::Camera{}).world_from_camera.at(0);
    CHECK(camera == Transformd{{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, {1, 2, 3}});
    CHECK(scene.film.resolution == Vec2i{1024, 512});
    CHECK(scene.study.sensors.at(0).name == "desk");
    CHECK(scene.study.sensors.at(0).points.at(1).direction == Vec3d{0, 1, 0});
}

}  // namespace
}  // namespace balmer::test
