#pragma once

#include <string>

#include <doctest/doctest.h>

#include "balmer/import/radiance.hpp"

#include "closeness.hpp"
#include "import/scene_parts.hpp"
#include "scratch.hpp"

namespace balmer::test {

inline constexpr const char* grey = "void plastic grey 0 0 5 .5 .5 .5 0 0\n";
inline constexpr const char* triangle = "grey polygon t 0 0 9 0 0 0 1 0 0 0 1 0\n";

inline model::Scene read_rad(const std::string& text, const Scratch& scratch = {}) {
    return import::read_radiance(std::array{scratch.write("scene.rad", text)});
}

inline doctest::Approx close_to(double value, double share = 1e-6) { return within(share, value); }

}  // namespace balmer::test
