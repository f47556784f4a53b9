#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "balmer/import/gltf.hpp"

#include "closeness.hpp"
#include "import/scene_parts.hpp"
#include "scratch.hpp"

namespace balmer::test {

using nlohmann::json;

/// JSON that may have single quotes.
inline json parsed(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return json::parse(text);
}

template <class Value>
std::string bytes_of(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// A glTF file in the making. It starts with one node, whose mesh is a square from -1 to 1 that
/// faces +z and shows a picture upright.
struct Asset {
    json root = parsed("{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}]}");
    std::string buffer;

    Asset() {
        attributes()["POSITION"] = floats("VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
        attributes()["TEXCOORD_0"] = floats("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
        primitive()["indices"] = accessor<std::uint16_t>("SCALAR", 5123, {0, 1, 2, 0, 2, 3});
    }

    json& primitive() { return root["meshes"][0]["primitives"][0]; }
    json& attributes() { return primitive()["attributes"]; }

    std::size_t add(const char* list, const json& item) {
        root[list].push_back(item);
        return root[list].size() - 1;
    }

    /// Merges in JSON whose lists replace the file's.
    Asset& with(const std::string& patch) {
        root.merge_patch(parsed(patch));
        return *this;
    }

    std::size_t view(const std::string& bytes) {
        const json item{{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}};
        buffer += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
        root["buffers"][0]["byteLength"] = buffer.size();
        return add("bufferViews", item);
    }

    template <class Value>
    std::size_t accessor(const std::string& type, int code, const std::vector<Value>& values,
                         bool normalised = false) {
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        return add("accessors", {{"bufferView", view(bytes_of(values))},
                                 {"componentType", code},
                                 {"type", type},
                                 {"count", values.size() / width},
                                 {"normalized", normalised}});
    }

    std::size_t floats(const std::string& type, const std::vector<float>& values) {
        return accessor(type, 5126, values);
    }

    void animate(int node, const std::string& path, const char* curve,
                 const std::vector<float>& seconds, const std::vector<float>& values) {
        const json sampler{{"input", floats("SCALAR", seconds)},
                           {"interpolation", curve},
                           {"output", floats(path == "rotation"  ? "VEC4"
                                             : path == "weights" ? "SCALAR"
                                                                 : "VEC3",
                                             values)}};
        const json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
        add("animations",
            {{"samplers", json::array({sampler})}, {"channels", json::array({channel})}});
    }

    std::string glb() const {
        const std::string text = root.dump();
        const auto word = [](std::size_t value) {
            return bytes_of(std::vector{static_cast<std::uint32_t>(value)});
        };
        return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) +
               "JSON" + text + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }

    model::Scene read(const import::GltfOptions& options = {}) const {
        const Scratch scratch;
        return import::read_gltf(scratch.write("scene.glb", glb()), options);
    }

    std::string error() const {
        return message_of<InputError>([&] { read(); });
    }
};

inline model::Mesh first_mesh(const Asset& asset) { return mesh_of(asset.read().objects.at(0)); }

}  // namespace balmer::test
