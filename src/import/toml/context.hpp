#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "balmer/model/extent.hpp"

#include "fields.hpp"

namespace balmer::import::scene_file {

using model::Extent;

inline bool has_volume(const Extent& extent) {
    return is_finite(extent.size()) && max_component(-extent.size()) <= -any_size.lowest;
}

/// One of the model's objects that an item of `objects` becomes.
struct Part {
    model::Shape shape;
    Transformd body_from_part;
    /// From a mesh's own file.
    model::MaterialId material;
    /// Its share of the flux, if the whole is an emitter.
    double flux_share = 1;
    /// Whether the shape must be turned inside out to face away from the body.
    bool flipped = false;
};

/// A shape before it is placed.
struct Body {
    std::vector<Part> parts;
    Extent extent;
    /// What `scale` and `rotate` hold still, unless the file says otherwise.
    Vec3d pivot;
};

/// The scene so far, and what its parts share.
struct Context {
    struct NamedMaterial {
        const Value* definition = nullptr;
        /// None until it is first used.
        model::MaterialId id;
    };
    /// The file, whether its own materials are wanted, and a crease angle if it is smoothed anew.
    using MeshKey = std::tuple<std::filesystem::path, bool, std::optional<double>>;

    model::Scene scene;
    std::filesystem::path folder;
    /// Turns +z to the scene's up.
    Transformd upright;
    std::unordered_map<std::string, NamedMaterial> materials;
    model::MaterialId default_material;
    /// How many mixes are in the middle of being read.
    int open_mixes = 0;
    std::map<MeshKey, Body> meshes;
    std::size_t sensor_points = 0;

    Vec3d up() const { return upright.z; }
    void warn(const SourceLocation& where, const std::string& text) {
        scene.warnings.push_back(to_string(where) + ": " + text);
    }
};

/// The entry of `definitions` that the text of `name` refers to.
template <class Definition>
Definition& find_defined(std::unordered_map<std::string, Definition>& definitions,
                         const Value& name, std::string_view kind) {
    const auto found = definitions.find(name.text());
    if (found != definitions.end()) return found->second;
    auto names = std::ranges::to<Words>(std::views::keys(definitions));
    std::ranges::sort(names);
    fail_unknown(name, kind, names);
}

}  // namespace balmer::import::scene_file
