#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "context.hpp"
#include "plugin.hpp"

namespace balmer::import::mitsuba {

/// Hands out one mesh for each file, which is empty until `read_all` fills them in parallel.
class MeshFiles {
public:
    explicit MeshFiles(Context& context) : context_(context) {}

    /// Null if the file is missing.
    std::shared_ptr<const model::Mesh> request(Plugin& shape);

    /// Also turns the mirrored objects whose side Mitsuba takes from their corners in the world.
    void read_all();

private:
    /// The file, the index within a serialized one or else -1, and whether it is flat and has its
    /// v reversed.
    using Request = std::tuple<std::filesystem::path, int, bool, bool>;

    Context& context_;
    std::map<Request, std::shared_ptr<model::Mesh>> meshes_;
};

/// From Mitsuba's texture coordinates to ours.
void reverse_v(model::Mesh& mesh);

}  // namespace balmer::import::mitsuba
