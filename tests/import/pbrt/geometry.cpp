#include <numbers>

#include <zlib.h>

#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;
using doctest::Approx;

TEST_CASE("an empty world has pbrt's defaults") {
    const model::Scene scene = read("WorldBegin");
    CHECK(scene.film.resolution == Vec2i{1280, 720});
    CHECK(scene.film.exposure == 1.0);
    CHECK(as<model::GaussianFilter>(scene.film.filter.curve).sigma == 0.5);
    CHECK(scene.render.samples_per_pixel == 16);
    CHECK(scene.render.max_bounces == 5);
    CHECK(as<model::Perspective>(camera_of(scene).projection).fov_degrees == 90);
    CHECK(camera_of(scene).measured_side == model::FrameSide::shorter);
}

TEST_CASE("LookAt puts cross(up, view) on the right of the picture") {
    const model::Scene scene = read(R"(
        LookAt 0 -4 1  0 0 1  0 0 2
        Camera "perspective"
        WorldBegin CoordSysTransform "camera" Translate 0 0 3 Shape "sphere")");
    const Transformd camera = camera_of(scene).world_from_camera.at(0);
    CHECK(near(camera.origin, {0, -4, 1}));
    CHECK(near(camera.x, {-1, 0, 0}));
    CHECK(near(camera.y, {0, 0, 1}));
    CHECK(near(placement_of(scene).origin, {0, -1, 1}));
}

TEST_CASE("lens, shutter, window, filter, sampler and integrator") {
    const model::Scene scene = read(R"(
        Camera "orthographic" "float lensradius" 0.1 "float focaldistance" 7
            "float shutteropen" 1 "float shutterclose" 1.25 "float frameaspectratio" 0.5
        Film "rgb" "float iso" 800 "string filename" "ignored.exr"
        PixelFilter "mitchell" "float B" 0 "float yradius" 3
        Sampler "stratified" "integer xsamples" 3
        Integrator "bdpt" "integer maxdepth" 9
        Accelerator "bvh" "integer maxnodeprims" 2
        Option "seed" 4
        WorldBegin)");
    const model::Camera camera = camera_of(scene);
    CHECK(as<model::Orthographic>(camera.projection).extent == 2);
    CHECK(camera.lens_radius == 0.1);
    CHECK(camera.focus_distance == 7);
    CHECK(camera.window.value_or(model::Rectangle{}).upper == Vec2d{1, 2});
    CHECK(scene.film.exposure == 2.0);
    CHECK(as<model::MitchellFilter>(scene.film.filter.curve).b == 0);
    CHECK(scene.film.filter.radius == Vec2d{2, 3});
    CHECK(scene.render.samples_per_pixel == 12);
    CHECK(scene.render.max_bounces == 9);
    CHECK(scene.warnings.empty());
}

TEST_CASE("a crop rounds up to pbrt's pixels") {
    for (const std::string crop :
         {R"("float cropwindow" [0.555 0.07 0 1])",
          R"("integer pixelbounds" [0 0 0 0] "integer pixelbounds" [7 56 0 100])"}) {
        const model::Film film = read(R"(Film "rgb" "integer xresolution" 100
            "integer yresolution" 100 )" +
                                      crop + " WorldBegin")
                                     .film;
        CHECK(std::ceil(film.crop.lower.x * 100) == 7);
        CHECK(std::ceil(film.crop.upper.x * 100) == 56);
        CHECK(std::ceil(film.crop.lower.y * 100) == 0);
        CHECK(std::ceil(film.crop.upper.y * 100) == 100);
    }
}

TEST_CASE("the last transform acts first, and scopes restore the state") {
    const model::Scene scene = read_world(R"(
        Translate 1 0 0
        AttributeBegin
            Rotate 90 0 0 5  ConcatTransform [2 0 0 0  0 2 0 0  0 0 2 0  3 0 0 1]
            CoordinateSystem "inner" ReverseOrientation Shape "sphere"
        AttributeEnd
        Shape "sphere"
        Identity CoordSysTransform "inner" Shape "sphere")");
    CHECK(near(placement_of(scene).point({1, 0, 0}), {1, 5, 0}));
    CHECK(placement_of(scene, 1) == translation({1, 0, 0}));
    CHECK(placement_of(scene, 2) == placement_of(scene, 0));
    CHECK(scene.objects[0].flipped);
    CHECK_FALSE(scene.objects[1].flipped);
}

TEST_CASE("quadrics become unit shapes under a transform") {
    const model::Scene scene = read_world(R"(
        Shape "sphere" "float radius" 2 "float zmin" 9 "float zmax" -1 "float phimax" 400
        Shape "disk" "float radius" 4 "float innerradius" 1 "float height" 3 "float phimax" 90
        Attribute "shape" "float radius" 5 "float height" 1
        Shape "cylinder" "float zmin" 2 "float zmax" 6)");
    const auto& sphere = as<model::Sphere>(scene.objects[0].shape);
    CHECK(Vec3d{sphere.z_min, sphere.z_max, sphere.sweep_degrees} == Vec3d{-0.5, 1, 360});
    CHECK(as<model::Disc>(scene.objects[1].shape).inner_radius == 0.25);
    CHECK(near(placement_of(scene, 1).point({1, 0, 0}), {4, 0, 3}));
    CHECK(near(placement_of(scene, 2).point({1, 0, 0}), {5, 0, 2}));
    CHECK(near(placement_of(scene, 2).point({0, 1, 1}), {0, 5, 6}));
}

TEST_CASE("a mirroring turns quadrics inside out, but not meshes or lamps") {
    const model::Scene scene = read_world(R"(
        Scale -1 1 1
        Shape "sphere"
        Shape "trianglemesh" "point3 P" [0 0 0  1 0 0  0 1 0]
        AttributeBegin AreaLightSource "diffuse" Shape "disk" AttributeEnd
        ReverseOrientation
        Shape "sphere"
        Shape "trianglemesh" "point3 P" [0 0 0  1 0 0  0 1 0])");
    std::vector<bool> flipped;
    flipped.reserve(scene.objects.size());
    for (const model::Object& object : scene.objects) flipped.push_back(object.flipped);
    CHECK(flipped == std::vector{true, false, false, false, true});
    CHECK(scene.warnings.size() == 1);
}

TEST_CASE("a raised disc swings along the arc of its transform") {
    const model::Scene scene = read(R"(TransformTimes 2 4 WorldBegin
        ActiveTransform EndTime Rotate 90 0 1 0 ActiveTransform All
        Shape "disk" "float height" 1)");
    const model::Motion& motion = scene.objects[0].placement;
    const double diagonal = std::numbers::sqrt2 / 2;
    CHECK(near(motion.at(2).origin, {0, 0, 1}));
    CHECK(near(motion.at(3).origin, {diagonal, 0, diagonal}));
    CHECK(near(motion.at(4).origin, {1, 0, 0}));
}

TEST_CASE("an inline mesh keeps its detail far from the origin") {
    const model::Scene scene = read_world(R"(Shape "trianglemesh" "integer indices" [2 +1 0]
        "point3 P" [1e7 0 0  10000000.25 0 0  1e7 .5 0]
        "normal N" [0 0 1  0 0 1  0 1 0] "point2 uv" [0 0  1 0  0.5 1])");
    const model::Mesh& mesh = mesh_of(scene);
    CHECK(mesh.anchor.x + mesh.positions[1].x == 10000000.25);
    CHECK(mesh.triangles[0] == std::array<std::uint32_t, 3>{2, 1, 0});
    CHECK(mesh.normals[2] == Vec3f{0, 1, 0});
    CHECK(mesh.uvs[2] == Vec2f{0.5, 1});
}

TEST_CASE("a PLY file is read once, with either slash") {
    const Scratch scratch;
    scratch.write("my models/té.ply",
                  "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                  "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
                  "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    const model::Scene scene = read_world(R"(
        Shape "plymesh" "string filename" "my models/té.ply"
        Shape "plymesh" "string filename" "my models\té.ply")",
                                          scratch);
    CHECK(&mesh_of(scene, 0) == &mesh_of(scene, 1));
    CHECK(mesh_of(scene).triangles.size() == 1);
    CHECK(scene.input_files.size() == 2);
}

TEST_CASE("an object can be used before it is defined") {
    const model::Scene scene = read_world(R"(
        Translate 0 2 0 ObjectInstance "ball"
        ObjectBegin "ball" Translate 1 0 0 Shape "sphere" ObjectEnd
        ObjectInstance "ball")");
    CHECK(scene.objects.empty());
    REQUIRE(scene.groups.size() == 1);
    CHECK(scene.groups[0].objects.at(0).placement.at(0).origin == Vec3d{1, 2, 0});
    CHECK(scene.groups[0].objects.at(0).material.index == 0);
    CHECK(scene.instances.at(1).world_from_group.at(0).origin == Vec3d{0, 2, 0});
}

TEST_CASE("Include keeps a file's state, Import drops it, and names start at the main folder") {
    const Scratch scratch;
    scratch.write("parts/outer.pbrt", R"(Include "parts/step.pbrt.gz")");
    const std::filesystem::path packed = scratch / "parts/step.pbrt.gz";
    gzFile file = gzopen(packed.c_str(), "wb");
    gzputs(file, "Translate 1 0 0");
    gzclose(file);
    const std::string text =
        R"(WorldBegin Include "parts/outer.pbrt" Import "parts/outer.pbrt" Shape "sphere")";
    CHECK(placement_of(read(text, scratch)).origin.x == 1);

    std::filesystem::resize_file(packed, std::filesystem::file_size(packed) - 9);
    CHECK(contains(error_of(text, scratch), "cut short"));
}

TEST_CASE("a byte order mark, CRLF and comments change nothing") {
    const model::Scene scene = read(
        "\xEF\xBB\xBFWorldBegin\r\n# \"\r\nShape \"sphere\"\t\"float  radius\"[2#two\r\n]# end");
    CHECK(placement_of(scene).x.x == Approx(2));
    CHECK(scene.objects[0].where.line == 3);
}
