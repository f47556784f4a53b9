// Shapes and sensors.

#include <zlib.h>

#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

template <class Value>
std::string bytes_of(std::initializer_list<Value> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(Value)};
}

/// One triangle of doubles, with coordinates, that claims to have `vertices`.
std::string serialized_triangle(double size, std::uint64_t vertices = 3) {
    const std::string plain = bytes_of<std::uint32_t>({0x2002}) + bytes_of<char>({'a', 0}) +
                              bytes_of<std::uint64_t>({vertices, 1}) +
                              bytes_of<double>({0, 0, 0, size, 0, 0, 0, size, 0}) +
                              bytes_of<double>({0, 0, 1, 0, 0, 0.25}) +
                              bytes_of<std::uint32_t>({0, 1, 2});
    uLongf length = compressBound(plain.size());
    std::string packed(length, 0);
    compress(reinterpret_cast<Bytef*>(packed.data()), &length,
             reinterpret_cast<const Bytef*>(plain.data()), plain.size());
    return bytes_of<std::uint16_t>({0x041C, 4}) + packed.substr(0, length);
}

std::string mesh_shape(std::string_view kind, const std::string& body = "") {
    return plugin("shape", kind,
                  property("string", "filename", fmt::format("mesh.{}", kind)) + body);
}

}  // namespace

TEST_CASE("each step of a transform acts after those before it") {
    const model::Scene scene = read_xml(plugin("shape", "cube", to_world(R"(
        <scale value="2"/><translate x="1"/><rotate z="1" angle="90"/>
        <matrix value="1 0 0 10  0 1 0 0  0 0 1 0  0 0 0 1"/>)")));
    CHECK(near(placement_of(scene).point({1, 0, 1}), {10, 3, 2}));
}

TEST_CASE("a serialized file holds several meshes") {
    const Scratch scratch;
    const std::string first = serialized_triangle(1);
    scratch.write("mesh.serialized", first + serialized_triangle(5) +
                                         bytes_of<std::uint64_t>({0, first.size()}) +
                                         bytes_of<std::uint32_t>({2}));
    const auto shape = [](std::string_view index) {
        return mesh_shape("serialized", property("integer", "shape_index", index));
    };
    const model::Scene scene = read_xml(shape("1") + shape("0"), scratch);
    CHECK(mesh_of(scene, 0).positions.at(1).x == 5);
    CHECK(mesh_of(scene, 1).positions.at(1).x == 1);
    CHECK(mesh_of(scene).uvs.at(2).y == 0.75F);
    CHECK(contains(xml_error(shape("2"), scratch), "no mesh 2"));

    for (const std::string& broken : {first.substr(0, 20), serialized_triangle(1, 2'000'000'000)}) {
        scratch.write("mesh.serialized", broken);
        CHECK(contains(xml_error(shape("0"), scratch), "mesh.serialized: the mesh is cut short"));
    }
}

TEST_CASE("a mesh without normals is smoothed, and a mirroring turns it") {
    const Scratch scratch;
    scratch.write("mesh.obj", "v 0 0 0\nv 0 1 0\nv 1 0 -1\nv -1 0 -1\nf 1 3 2\nf 1 2 4\n");
    const model::Scene scene = read_xml(
        mesh_shape("obj") + mesh_shape("obj", property("boolean", "face_normals", "true")) +
            mesh_shape("obj", to_world("<scale x='-1'/>")),
        scratch);
    CHECK(mesh_of(scene, 0).normals.at(0).z == doctest::Approx(1));
    CHECK(mesh_of(scene, 1).normals.empty());
    CHECK(&mesh_of(scene, 2) == &mesh_of(scene, 0));
    CHECK(!scene.objects[0].flipped);
    CHECK(scene.objects[2].flipped);
}

TEST_CASE("a group appears only through its instances") {
    const std::string instance = plugin("shape", "instance", "<ref id='g'/>");
    const model::Scene scene = read_xml(
        "<shape type='shapegroup' id='g'><shape type='disk'/></shape>" + instance + instance);
    CHECK(scene.objects.empty());
    CHECK(scene.groups.size() == 1);
    CHECK(scene.instances.size() == 2);
}

TEST_CASE("the field of view, and which way is right") {
    const auto camera = [](const std::string& body) {
        return camera_of(read_xml(plugin("sensor", "perspective", body)));
    };
    const auto half_height = [&](const std::string& body) {
        return std::tan(radians(as<model::Perspective>(camera(body).projection).fov_degrees) / 2);
    };
    // The film is 4 by 3.
    const std::string wide = property("float", "fov", "90");
    CHECK(half_height(wide) == doctest::Approx(0.75));
    CHECK(half_height(wide + property("string", "fov_axis", "smaller")) == doctest::Approx(1));
    CHECK(half_height(wide + property("string", "fov_axis", "diagonal")) == doctest::Approx(0.6));
    CHECK(half_height("") == doctest::Approx(0.6 * 43.2666 / 100));
    const model::Camera placed =
        camera(to_world("<lookat origin='0,0,4' target='0,0,0' up='0,1,0'/>"));
    CHECK(near(placed.world_from_camera.at(0).x, {1, 0, 0}));
}
