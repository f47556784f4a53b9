#pragma once

#include "balmer/import/mesh.hpp"

#include "scratch.hpp"

namespace balmer::test {

using Triangles = decltype(model::Mesh::triangles);

inline model::Mesh mesh_from(std::string_view name, std::string_view bytes) {
    const Scratch scratch;
    model::Scene scene;
    return import::read_mesh(scratch.write(name, bytes), scene);
}

inline std::string mesh_error(std::string_view name, std::string_view bytes) {
    return message_of<InputError>([&] { mesh_from(name, bytes); });
}

}  // namespace balmer::test
