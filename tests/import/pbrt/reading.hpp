#pragma once

#include <string>

#include <doctest/doctest.h>

#include "balmer/import/import.hpp"

#include "closeness.hpp"
#include "import/scene_parts.hpp"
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

}  // namespace balmer::test
