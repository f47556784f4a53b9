#include <random>

#include "asset.hpp"

namespace balmer::test {
namespace {

std::string error_in(const std::string& name, const std::string& bytes) {
    const Scratch scratch;
    return message_of<InputError>([&] { import::read_gltf(scratch.write(name, bytes)); });
}

/// After one value, named by a JSON pointer, is replaced.
std::string error_with(const char* pointer, const std::string& value) {
    Asset asset;
    asset.root[json::json_pointer(pointer)] = parsed(value);
    return asset.error();
}

}  // namespace

TEST_CASE("an error names the file and the JSON path") {
    const std::array<std::array<const char*, 3>, 17> rows{{
        {"/asset/version", "'1.0'", "scene.glb: asset.version is \"1.0\""},
        {"/nodes/0/mesh", "1", "nodes[0].mesh is 1, but there are only 1"},
        {"/nodes/0/mesh", "0.5", "nodes[0].mesh must be a whole number"},
        {"/nodes/0/scale", "[1, 'a', 1]", "nodes[0].scale[1] must be a number"},
        {"/nodes/0/children", "[0]", "nodes[0] lies in or under a cycle"},
        {"/nodes", "[{'children': [1, 1]}, {}]",
         "nodes[0].children[1] is node 1, which has a parent"},
        {"/accessors/0/count", "5", "accessors[0] runs past the end of its buffer view"},
        {"/accessors/0/count", "2000000000", "accessors[0] runs past"},
        {"/accessors/0/count", "3", "accessors[2] holds the index 3"},
        {"/accessors/1/count", "3", "accessors[1].count must be 4"},
        {"/accessors/0/type", "'VEC2'", "attributes.POSITION needs an accessor of VEC3"},
        {"/accessors/0/componentType", "null", "accessors[0].componentType is missing"},
        {"/bufferViews/0/byteOffset", "1e12", "bufferViews[0] runs past the end of its buffer"},
        {"/buffers/0/uri", "'https://example.invalid/a.bin'", "only local files"},
        {"/buffers/0/uri", "'lost.bin'", "lost.bin"},
        {"/buffers/0/uri", "'data:;base64,A*AA'", "buffers[0].uri is not valid base64"},
        {"/extensionsRequired", "['KHR_draco_mesh_compression']", "with compression turned off"},
    }};
    for (const auto& [pointer, value, expected] : rows) {
        const std::string message = error_with(pointer, value);
        CHECK_MESSAGE(contains(message, expected), message);
    }
    CHECK(contains(error_in("a.gltf", "{\n \"asset\": nope}"), "a.gltf:2:12: not valid JSON"));

    Asset asset;
    asset.buffer.replace(0, 4, bytes_of<float>({infinity}));
    CHECK(contains(asset.error(), "accessors[0] holds a number that is not finite"));
}

TEST_CASE("a small file cannot ask for a vast scene") {
    CHECK(contains(error_in("a.gltf", std::string(1'000'000, '[')), "nests over 128 deep"));

    Asset zeros;
    zeros.root["accessors"][2] =
        parsed("{'count': 2000000000, 'type': 'SCALAR', 'componentType': 5125}");
    CHECK(contains(zeros.error(), "accessors[2] makes the scene grow past"));

    Asset crowd;
    crowd.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] =
        crowd.add("accessors", parsed("{'count': 1000000, 'type': 'VEC3', 'componentType': 5126}"));
    CHECK(contains(crowd.error(), "makes the scene grow past"));

    Asset chain;
    for (int i = 0; i < 5000; ++i) chain.add("nodes", {{"children", {i}}});
    CHECK(contains(chain.error(), "lies over 4096 deep"));
}

TEST_CASE("a GLB that is cut short anywhere says so") {
    const std::string whole = Asset().glb();
    for (std::size_t size = 0; size < whole.size(); size += size < 30 ? 1 : 7)
        CHECK(contains(error_in("cut.glb", whole.substr(0, size)), "cut.glb"));
}

TEST_CASE("a GLB with any one byte changed is read or refused") {
    Asset asset;
    asset.animate(0, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, 1, 0});
    const std::string whole = asset.glb();
    std::mt19937 random(1);
    int refused = 0;
    for (int i = 0; i < 300; ++i) {
        std::string bytes = whole;
        bytes[random() % bytes.size()] =
            static_cast<char>(i % 2 == 0 ? random() : '0' + random() % 10);
        const std::string message = error_in("bad.glb", bytes);
        refused += message.empty() ? 0 : 1;
        CHECK((message.empty() || contains(message, "bad.glb")));
    }
    CHECK(refused > 0);
}

TEST_CASE("a missing picture is listed, and an optional extension is warned of") {
    Asset asset;
    asset.primitive()["material"] = 0;
    const model::Scene scene =
        asset
            .with(R"({'images': [{'uri': 'lost%20one.png'}], 'textures': [{'source': 0}],
        'materials': [{'normalTexture': {'index': 0}}], 'extensionsUsed': ['KHR_materials_anisotropy']})")
            .read();
    CHECK(scene.missing_files.at(0).path.filename() == "lost one.png");
    CHECK(contains(scene.warnings.at(0), "KHR_materials_anisotropy"));
}

}  // namespace balmer::test
