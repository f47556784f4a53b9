#include "asset.hpp"

namespace balmer::test {
namespace {

using Triangles = decltype(model::Mesh::triangles);

Vec3d corner_of(const model::Object& object, std::size_t vertex) {
    const model::Mesh& mesh = mesh_of(object);
    return object.placement.at(0).point(mesh.anchor + cast<double>(mesh.positions.at(vertex)));
}

}  // namespace

TEST_CASE("nodes scale, turn and move their children, and give them names") {
    const model::Scene scene = Asset()
                                   .with(R"({'nodes': [
        {'name': 'Desk', 'children': [1], 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,20,30,1]},
        {'name': 'Top', 'mesh': 0, 'translation': [1,0,0], 'rotation': [0,0,1,1], 'scale': [2,3,1]},
        {'name': 'Elsewhere', 'mesh': 0}], 'scenes': [{'nodes': [2]}, {'nodes': [0]}], 'scene': 1})")
                                   .read();
    REQUIRE(scene.objects.size() == 1);
    CHECK(near(corner_of(scene.objects[0], 2), {8, 22, 30}));
    CHECK(scene.objects[0].name == "Top");
    CHECK(scene.objects[0].asset == "Desk");
    CHECK(scene.up == Vec3d{0, 1, 0});
    CHECK(scene.states_metres);
    CHECK_FALSE(scene.camera.has_value());
}

TEST_CASE("a mesh that repeats is stored once") {
    Asset asset;
    asset.with("{'nodes': [{'mesh': 0, 'translation': [0,0,5], 'scale': [2,2,2]}, {'mesh': 0}]}");
    asset.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", asset.floats("VEC3", {1, 0, 0, 0, 1, 0})},
        {"ROTATION",
         asset.accessor<std::int8_t>("VEC4", 5120, {0, 0, 0, 127, 0, 0, 127, 0}, true)}};
    const model::Scene scene = asset.read();
    CHECK(scene.groups.size() == 1);
    REQUIRE(scene.instances.size() == 3);
    CHECK(near(scene.instances[0].world_from_group.at(0).point({1, 0, 0}), {4, 0, 5}));
    CHECK(near(scene.instances[1].world_from_group.at(0).point({1, 0, 0}), {-2, 2, 5}));
    CHECK(scene.instances[2].name == "node_1");
}

TEST_CASE("strips and fans keep their winding") {
    Asset asset;
    asset.primitive().erase("indices");
    asset.primitive()["mode"] = 5;
    CHECK(first_mesh(asset).triangles == Triangles{{0, 1, 2}, {1, 3, 2}});
    asset.primitive()["mode"] = 6;
    CHECK(first_mesh(asset).triangles == Triangles{{0, 1, 2}, {0, 2, 3}});
    asset.primitive()["mode"] = 1;
    CHECK(asset.read().objects.empty());
    CHECK(contains(asset.read().warnings.at(0), "points and lines"));
}

TEST_CASE("accessors may be quantised, strided and sparse") {
    Asset asset;
    const std::size_t index = asset.accessor<std::int16_t>(
        "VEC4", 5122, {-32768, 0, 0, 9, 32767, 0, 0, 9, 0, 32767, 0, 9, 0, 0, 0, 9}, true);
    asset.root["accessors"][index]["type"] = "VEC3";
    asset.root["bufferViews"].back()["byteStride"] = 8;
    asset.root["accessors"][index]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", asset.view("\3")}, {"componentType", 5121}}},
        {"values", {{"bufferView", asset.view(bytes_of<std::int16_t>({0, 0, 32767}))}}}};
    asset.attributes()["POSITION"] = index;
    CHECK(first_mesh(asset).positions ==
          std::vector<Vec3f>{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}});

    asset.primitive()["indices"] = asset.accessor<std::uint8_t>("SCALAR", 5121, {3, 1, 2});
    CHECK(first_mesh(asset).positions == std::vector<Vec3f>{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    CHECK(first_mesh(asset).triangles == Triangles{{2, 0, 1}});
    asset.root["accessors"][index].erase("bufferView");
    CHECK(first_mesh(asset).positions == std::vector<Vec3f>{{}, {}, {0, 0, 1}});
}

TEST_CASE("morph targets take the mesh's weights, or the node's, or those of time 0") {
    Asset asset;
    asset.primitive()["targets"][0]["POSITION"] =
        asset.floats("VEC3", {0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    asset.root["meshes"][0]["weights"] = {0.5};
    CHECK(first_mesh(asset).positions[0].z == 4);
    asset.root["nodes"][0]["weights"] = {0.25};
    CHECK(first_mesh(asset).positions[0].z == 2);
    asset.animate(0, "weights", "LINEAR", {0, 1}, {1, 0});
    CHECK(first_mesh(asset).positions[0].z == 8);
    CHECK(contains(asset.read().warnings.at(0), "morph targets are animated"));
}

TEST_CASE("a skin's joints place its vertices, and its node does not") {
    Asset asset;
    asset.with(
        R"({'nodes': [{'mesh': 0, 'skin': 0, 'translation': [99,0,0]}, {}, {'translation': [0,0,5]}],
                   'skins': [{'joints': [1, 2]}]})");
    asset.root["skins"][0]["inverseBindMatrices"] =
        asset.floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1,
                              1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1});
    asset.attributes()["JOINTS_0"] = asset.accessor<std::uint8_t>(
        "VEC4", 5121, {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    asset.attributes()["WEIGHTS_0"] =
        asset.floats("VEC4", {1, 0, 0, 0, 0.75, 0.25, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
    const model::Scene scene = asset.read();
    CHECK(near(corner_of(scene.objects.at(0), 0), {-1, -1, 0}));
    CHECK(near(corner_of(scene.objects.at(0), 1), {1, -1, 1}));
    CHECK(near(corner_of(scene.objects.at(0), 2), {1, 1, 4}));
    CHECK(scene.warnings.empty());
    asset.animate(2, "translation", "LINEAR", {0, 1}, {0, 0, 5, 0, 0, 6});
    CHECK(contains(asset.read().warnings.at(0), "skin is animated"));
}

TEST_CASE("cameras are chosen by name, face along -z and shape the frame") {
    Asset asset;
    asset.with(
        R"({'nodes': [{'camera': 0, 'name': 'Wide', 'scale': [3,3,3]}, {'camera': 1, 'name': 'Plan'}], 'cameras': [
        {'type': 'perspective', 'perspective': {'yfov': 1, 'aspectRatio': 2}},
        {'type': 'orthographic', 'name': 'Lens', 'orthographic': {'xmag': 1, 'ymag': 4}}]})");
    const model::Scene wide = asset.read();
    const model::Camera camera = wide.camera.value_or(model::Camera{});
    CHECK(camera.world_from_camera.at(0) == scaling({1, 1, -1}));
    CHECK(get<model::Perspective>(camera.projection).fov_degrees == doctest::Approx(57.29578));
    CHECK(camera.shutter_close == 0);
    CHECK(wide.film.resolution == Vec2i{1280, 640});
    for (const char* name : {"Plan", "Lens"}) {
        const model::Scene plan = asset.read({.camera = name});
        CHECK(get<model::Orthographic>(plan.camera.value_or(model::Camera{}).projection).extent ==
              8);
        CHECK(plan.film.resolution == Vec2i{320, 1280});
    }
    CHECK(contains(message_of<InputError>([&] { asset.read({.camera = "Plane"}); }), "\"Plan\""));
}

TEST_CASE("buffers lie in files or in the text, however that is saved") {
    Asset asset;
    const Scratch scratch;
    const auto positions = [&](const std::string& uri) {
        asset.root["buffers"][0]["uri"] = uri;
        const auto file = scratch.write("Scene.GLTF", "\xEF\xBB\xBF" + asset.root.dump(1) + "\r\n");
        return mesh_of(import::read_gltf(file).objects.at(0)).positions;
    };
    const std::vector<Vec3f> expected = first_mesh(asset).positions;
    scratch.write("caf\xC3\xA9 1/100%.bin", asset.buffer);
    CHECK(positions("caf%C3%A9%201/100%25.bin") == expected);
    CHECK(positions("caf\xC3\xA9 1\\100%.bin") == expected);

    asset.with(R"({'buffers': [{'byteLength': 10}], 'bufferViews': [{'buffer': 0, 'byteLength': 9}],
        'accessors': [{'bufferView': 0, 'componentType': 5121, 'type': 'VEC3', 'count': 3}],
        'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]})");
    CHECK(positions("data:application/octet-stream;base64,AQID/v/7BwgJCg==") ==
          std::vector<Vec3f>{{1, 2, 3}, {254, 255, 251}, {7, 8, 9}});
}

}  // namespace balmer::test
