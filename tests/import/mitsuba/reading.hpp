#pragma once

#include <vector>

#include <fmt/core.h>

#include "balmer/import/mitsuba.hpp"

#include "closeness.hpp"
#include "import/scene_parts.hpp"
#include "scratch.hpp"

namespace balmer::test {

/// `body` starts on line 2.
inline model::Scene read_xml(const std::string& body, const Scratch& scratch = {},
                             const std::vector<std::string>& definitions = {}) {
    return import::read_mitsuba(
        scratch.write("scene.xml", "<scene version='3.0.0'>\n" + body + "</scene>"), definitions);
}

inline std::string xml_error(const std::string& body, const Scratch& scratch = {}) {
    return message_of<InputError>([&] { read_xml(body, scratch); });
}

inline std::string plugin(std::string_view tag, std::string_view kind, std::string_view body = "") {
    return fmt::format("<{0} type='{1}'>{2}</{0}>", tag, kind, body);
}

inline std::string property(std::string_view tag, std::string_view name, std::string_view value) {
    return fmt::format("<{} name='{}' value='{}'/>", tag, name, value);
}

inline std::string to_world(std::string_view steps) {
    return fmt::format("<transform name='to_world'>{}</transform>", steps);
}

}  // namespace balmer::test
