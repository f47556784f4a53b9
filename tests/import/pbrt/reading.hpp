#pragma once

#include <string>

#include <doctest/doctest.h>

#include "balmer/import/import.hpp"

#include "closeness.hpp"
#include "scratch.hpp"

namespace balmer::test {

inline model::Scene read(const std::string& text, const Scratch& scratch = {}) {
    return import::read_scene(scratch.write("scene.pbrt", text));
}

inline model::Scene read_world(const std::string& text, const Scratch& scratch = {}) {
    return read("WorldBegin\n" + text, scratch);
}

inline std::string error_of(const std::string& text, const Scratch& scratch = {}) {
    return message_of<InputError>([&] { read(text, scratch); });
}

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

inline const model::Mesh& mesh_of(const model::Scene& scene, std::size_t object = 0) {
    return *as<std::shared_ptr<const model::Mesh>>(scene.objects.at(object).shape);
}

inline model::Camera camera_of(const model::Scene& scene) {
    REQUIRE(scene.camera.has_value());
    return scene.camera.value_or(model::Camera{});
}

}  // namespace balmer::test
