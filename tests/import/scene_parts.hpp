#pragma once

// Short ways into a scene that has been read, whatever its format.

#include <doctest/doctest.h>

#include "balmer/model/scene.hpp"

namespace balmer::test {

template <class Kind, class Variant>
const Kind& as(const Variant& variant) {
    return boost::variant2::get<Kind>(variant);
}

template <class Kind>
const Kind& material_of(const model::Scene& scene, std::size_t object = 0) {
    return as<Kind>(scene.materials.at(scene.objects.at(object).material.index).kind);
}

inline const Transformd& placement_of(const model::Scene& scene, std::size_t object = 0) {
    return scene.objects.at(object).placement.keys.at(0).transform;
}

inline const model::Mesh& mesh_of(const model::Object& object) {
    return *as<std::shared_ptr<const model::Mesh>>(object.shape);
}

inline const model::Mesh& mesh_of(const model::Scene& scene, std::size_t object = 0) {
    return mesh_of(scene.objects.at(object));
}

inline model::Camera camera_of(const model::Scene& scene) {
    REQUIRE(scene.camera.has_value());
    return scene.camera.value_or(model::Camera{});
}

}  // namespace balmer::test
