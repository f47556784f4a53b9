#pragma once

#include <set>

#include "document.hpp"

namespace balmer::import::gltf {

struct LoadedMaterial {
    model::MaterialId id;
    /// The n of the TEXCOORD_n that are a mesh's own coordinates and its second, as far as needed.
    std::vector<std::size_t> uv_sets;
    bool has_holes = false;
};

/// Adds each material to the scene when it is first used.
class Materials {
public:
    explicit Materials(Document& document);

    const LoadedMaterial& of(const Json& primitive);

private:
    /// The default material comes after the file's own.
    std::size_t index_of(const Json& primitive) const;

    Document& document_;
    /// Those that some mesh with vertex colours uses.
    std::set<std::size_t> painted_;
    std::map<std::size_t, LoadedMaterial> loaded_;
};

}  // namespace balmer::import::gltf
