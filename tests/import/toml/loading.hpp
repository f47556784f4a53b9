#pragma once

#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "balmer/import/import.hpp"

#include "scratch.hpp"

namespace balmer::test {

/// Reads `text` as scene.toml, beside two meshes, a luminaire and two pictures that the reader does
/// not open.
inline model::Scene load(const std::string& text, const std::vector<std::string>& overrides = {}) {
    const Scratch scratch;
    scratch.write("wood.png", "");
    scratch.write("sky.exr", "");
    scratch.write("panel.ies", "TILT=NONE\n1 -1 1 2 1 1 2 0 0 0 1 1 9 0 90 0 100 0\n");
    scratch.write("prism.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 2 3\nf 1 4 2\n");
    scratch.write("red.obj", "mtllib red.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("red.mtl", "newmtl red\nKd 0.8 0.1 0.1\n");
    return import::read_scene(scratch.write("scene.toml", text), overrides);
}

inline bool near(Vec3d a, Vec3d b, double tolerance = 1e-9) { return length(a - b) < tolerance; }

}  // namespace balmer::test
