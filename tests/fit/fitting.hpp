#pragma once

#include <doctest/doctest.h>

#include "balmer/fit/fit.hpp"

#include "closeness.hpp"
#include "scratch.hpp"

namespace balmer::test {

using Texts = std::vector<std::string>;

inline std::filesystem::path example(const std::string& name) {
    return BALMER_SOURCE_DIR "/scenes/fit/" + name + ".toml";
}

inline fit::Problem problem_of(const std::filesystem::path& file, const Texts& patterns,
                               fit::Subject subject, const Texts& overrides = {}) {
    std::vector<fit::Request> requests;
    for (const std::string& pattern : patterns) requests.push_back({pattern});
    return {import::open_document(file, overrides), requests, subject};
}

/// A point light at the centre of a matte sphere of radius 1. The wall's illuminance is
/// lumens / (4 pi (1 - reflectance)).
inline constexpr const char* lit_sphere = R"(
camera = { position = [0, 0.5, 0], look_at = [0, 1, 0] }
film.resolution = [4, 4]
materials.wall = { type = "diffuse", reflectance = 0.7 }
objects = [{ shape = "sphere", radius = 1, material = "wall" }]
lights = [{ type = "point", position = [0, 0, 0], lumens = 1000 }]
sensors = [{ type = "points", points = [[0, 0, -1, 0, 0, 1]] }]
)";

}  // namespace balmer::test
