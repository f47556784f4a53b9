#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// Less their locations, for a scene whose camera is at the origin and looks along +z.
std::string warnings_for(const std::string& shapes, std::string_view lens = "perspective",
                         const std::string& clipping = "") {
    std::string lines;
    for (const std::string& line : read_xml(plugin("sensor", lens, clipping) + shapes).warnings)
        lines += line.substr(line.find(": ")) + '\n';
    return lines;
}

const std::string five_ahead = "<translate z='5'/>";
const std::string turned_ahead = "<rotate y='1' angle='180'/>" + five_ahead;

bool shows_back(std::string_view shape, const std::string& steps, const std::string& body = "") {
    const std::string xml = plugin("shape", shape, to_world(steps) + body);
    CHECK(warnings_for(xml, "orthographic") == warnings_for(xml));
    return warnings_for(xml).contains("the back of this shape");
}

}  // namespace

TEST_CASE("a back that Mitsuba shows black gives a warning, if the camera sees it") {
    const std::string flipped = property("boolean", "flip_normals", "true");
    for (const char* flat : {"rectangle", "disk"}) {
        CHECK(shows_back(flat, five_ahead));
        CHECK(!shows_back(flat, turned_ahead));
        CHECK(!shows_back(flat, five_ahead, flipped));
        CHECK(!shows_back(flat, "<scale z='-1'/>" + five_ahead));
        CHECK(!shows_back(flat, "<translate z='-5'/>"));
        CHECK(!shows_back(flat, "<translate x='4' z='5'/>"));
    }
    for (const char* solid : {"sphere", "cube"}) {
        CHECK(!shows_back(solid, five_ahead));
        CHECK(shows_back(solid, five_ahead, flipped));
        CHECK(shows_back(solid, "<scale value='9'/>"));
    }
    CHECK(!shows_back("cylinder", "<rotate x='1' angle='90'/>" + five_ahead));

    const std::string back = plugin("shape", "rectangle", to_world(five_ahead));
    const std::string screen = to_world("<rotate y='1' angle='180'/><translate z='4'/>");
    CHECK(warnings_for(back + plugin("shape", "rectangle", screen)).empty());
    CHECK(warnings_for(plugin("shape", "instance", plugin("shape", "shapegroup", back)))
              .contains("the back"));
}

TEST_CASE("only a BSDF that is opaque and not twosided has a black back") {
    const auto is_black = [](const std::string& bsdf) {
        return shows_back("rectangle", five_ahead, bsdf);
    };
    const std::string matte = plugin("bsdf", "diffuse");
    CHECK(is_black(matte));
    CHECK(is_black(plugin("bsdf", "mask", matte)));
    CHECK(is_black(plugin("bsdf", "principled", property("float", "spec_trans", "0"))));
    CHECK(!is_black(plugin("bsdf", "principled", property("float", "spec_trans", "1"))));
    CHECK(!is_black(plugin("bsdf", "mask", plugin("bsdf", "twosided", matte))));
    CHECK(!is_black(plugin("bsdf", "dielectric")));
}

TEST_CASE("a clip plane gives a warning if it would cut something from the picture") {
    const std::string wall = plugin("shape", "rectangle", to_world(turned_ahead));
    for (const char* lens : {"perspective", "orthographic"}) {
        const auto with = [&](const char* plane, const char* depth) {
            return warnings_for(wall, lens, property("float", plane, depth));
        };
        CHECK(with("near_clip", "4.9").empty());
        CHECK(with("near_clip", "5.1").contains("\"near_clip\" is ignored"));
        CHECK(with("far_clip", "5.1").empty());
        CHECK(with("far_clip", "4.9").contains("\"far_clip\" is ignored"));
    }
}
