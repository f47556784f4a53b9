#pragma once

#include "balmer/import/import.hpp"
#include "balmer/quick/quick_look.hpp"

#include "statistical/rendering.hpp"

namespace balmer::test {

inline model::Scene scene_of(const Text& text, const Text& name = "quick.toml") {
    return import::read_scene(scene_folder().write(name, text));
}

inline image::Picture whitted(const model::Scene& scene, const quick::LookOptions& options = {}) {
    return quick::render_whitted(PreparedScene(scene), options).picture;
}

inline image::Picture raster(const model::Scene& scene, const quick::LookOptions& options = {}) {
    return quick::render_raster(PreparedScene(scene), options).picture;
}

}  // namespace balmer::test
