#pragma once

#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "balmer/import/import.hpp"

#include "closeness.hpp"
#include "import/scene_parts.hpp"
#include "scratch.hpp"

namespace balmer::test {

/// In millimetres with z up, and without its library. Two panels are one object: a box of 1200 by
/// 300 by 80 along y, with a loose louvre, and a flat square of 600.
inline constexpr const char* office_model = R"(mtllib office.mtl
o Floor
usemtl Carpet
v 0 0 0
v 5000 0 0
v 5000 4000 0
v 0 4000 0
f -4 -3 -2 -1
o Wall [104]
usemtl Paint
v 0 0 1000
v 5000 0 1000
f 1 2 -1 -2
usemtl Window
v 0 0 3000
v 5000 0 3000
f -4 -3 -1 -2
o Chair 1
usemtl Paint
v 1000 1000 500
v 1500 1000 500
v 1000 1500 500
f -3 -2 -1
o Panels
usemtl Panel
v 850 1400 2920
v 1150 1400 2920
v 1150 2600 2920
v 850 2600 2920
v 850 1400 3000
v 1150 1400 3000
f -6 -5 -4 -3
f -6 -5 -1 -2
v 900 2000 2930
v 1100 2000 2930
v 1100 2000 2990
f -3 -2 -1
v 3700 1700 3000
v 4300 1700 3000
v 4300 2300 3000
v 3700 2300 3000
f -4 -3 -2 -1
)";

/// Reads `text` as scene.toml, beside some meshes, a luminaire, and two pictures that the reader
/// does not open.
inline model::Scene load(const std::string& text, const std::vector<std::string>& overrides = {}) {
    const Scratch scratch;
    scratch.write("wood.png", "");
    scratch.write("sky.exr", "");
    scratch.write("panel.ies", "TILT=NONE\n1 -1 1 2 1 1 2 0 0 0 1 1 9 0 90 0 100 0\n");
    scratch.write("prism.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 2 3\nf 1 4 2\n");
    scratch.write("red.obj", "mtllib red.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("red.mtl", "newmtl red\nKd 0.8 0.1 0.1\n");
    scratch.write("office.obj", office_model);
    return import::read_scene(scratch.write("scene.toml", text), overrides);
}

inline std::string error_of(const std::string& text,
                            const std::vector<std::string>& overrides = {}) {
    return message_of<InputError>([&] { load(text, overrides); });
}

}  // namespace balmer::test
