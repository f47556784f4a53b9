#include <fmt/core.h>

#include "balmer/support/files.hpp"

#include "fitting.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

import::SceneDocument::Text saved(const std::string& text, const Texts& overrides) {
    const Scratch scratch;
    return import::open_document(scratch.write("a.toml", text), overrides)
        .text_for(scratch / "b.toml");
}

void check_saved(const std::string& text, const Texts& overrides, const std::string& expected) {
    const import::SceneDocument::Text result = saved(text, overrides);
    CHECK(result.keeps_layout);
    CHECK(result.bytes == expected);
}

constexpr const char* mixed_scene = R"(
camera = { position = [0, -4, 1], look_at = [0, 0, 1] }
film.resolution = [8, 8]
[materials]
paint = { type = "diffuse", reflectance = { rgb = [0.1, 0.2, 0.3] } }
"old wall" = { type = "coated", reflectance = 0.4 }
glass = { type = "glass", ior = "BK7" }
[[lights]]
type = "spot"
position = [0, 0, 3]
direction = [0, 0, -1]
lumens = 50
)";

Texts numbers_in_mixed_scene(const std::string& pattern) {
    const Scratch scratch;
    Texts lines;
    for (const import::SceneNumber& number :
         import::open_document(scratch.write("a.toml", mixed_scene)).numbers_at(pattern, {})) {
        lines.push_back(fmt::format("{}={} {}:{}", import::dotted(number.path), number.value,
                                    number.lowest, number.highest));
    }
    return lines;
}

}  // namespace

TEST_CASE("saving changes only the values, whatever the file's form") {
    check_saved("# é\n[camera]  # ü\nfov\t= 4_0.0   # wide\n", {"camera.fov=25.5"},
                "# é\n[camera]  # ü\nfov\t= 25.5   # wide\n");
    check_saved("a = { name = \"çà\", b = [ 1,\n  2e0 , 3 ] }", {"a.b.1=-7", "a.b.2=0.125"},
                "a = { name = \"çà\", b = [ 1,\n  -7 , 0.125 ] }");
    check_saved("\xEF\xBB\xBFx = 1\r\n[a]\r\ny = 2\r\n", {"x=3", "a.y=4", "a.z=5"},
                "\xEF\xBB\xBFx = 3\r\n[a]\r\ny = 4\r\nz = 5\r\n");
    check_saved("x = 1", {"x=2"}, "x = 2");
    check_saved("x = [1, 2] # two\ny = 'a'\n", {"x={ z = true }", "y=b\\c"},
                "x = { z = true } # two\ny = \"b\\\\c\"\n");
}

TEST_CASE("saving adds the keys that were left out, where they belong") {
    check_saved("[[a]]\n  x = 1 # one\n\n[[a]]\n  x = 2\n[a.b]\ny = 3\n", {"a.0.z=4", "a.1.z=5"},
                "[[a]]\n  x = 1 # one\n  z = 4\n\n[[a]]\n  x = 2\n  z = 5\n[a.b]\ny = 3\n");
    check_saved("a = { x = 1 }\nb = {}\n", {"a.y=2", "b.y=3"},
                "a = { x = 1, y = 2 }\nb = {y = 3}\n");
    check_saved("a.x = 1\n", {"a.y=2"}, "a.x = 1\na.y = 2\n");
    check_saved("[a] # empty\n", {"a.y=2"}, "[a] # empty\ny = 2\n");
    check_saved("[[a]]\nx = 1", {"a.1.x=2", "b.day=2027-03-01"},
                "[[a]]\nx = 1\n\n[[a]]\nx = 2\n\n[b]\nday = 2027-03-01\n");
}

TEST_CASE("a table under a header that is replaced whole is still saved rightly") {
    const import::SceneDocument::Text result = saved("[[a]]\nx = 1 # one\n", {"a.0={ y = 2 }"});
    CHECK(!result.keeps_layout);
    CHECK(result.bytes == "\n[[a]]\ny = 2\n");
}

TEST_CASE("a scene that is saved in another folder still finds its files") {
    const Scratch scratch;
    scratch.write("in/parts/tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const auto absolute_file = scratch.write("led.csv", "400,1\n700,1\n");
    const std::string light =
        fmt::format("lights = [{{ type = 'uniform', lux = 1, spectrum.file = '{}' }}]\n",
                    absolute_file.string());
    const auto file = scratch.write(
        "in/a.toml", light + "objects = [{ shape = 'mesh', file = 'parts\\tri.obj' }] # a mesh\n");
    const std::string text =
        import::open_document(file).text_for(scratch / "out/deep/b.toml").bytes;
    CHECK(text ==
          light + "objects = [{ shape = 'mesh', file = \"../../in/parts/tri.obj\" }] # a mesh\n");
    CHECK(import::read_scene(scratch.write("out/deep/b.toml", text)).objects.size() == 1);
}

TEST_CASE("a pattern gives the numbers within it, with their defaults and their ranges") {
    CHECK(numbers_in_mixed_scene("materials.*.reflectance") ==
          Texts{"materials.paint.reflectance.rgb.0=0.1 0:1",
                "materials.paint.reflectance.rgb.1=0.2 0:1",
                "materials.paint.reflectance.rgb.2=0.3 0:1",
                "materials.\"old wall\".reflectance=0.4 0:1"});
    CHECK(numbers_in_mixed_scene("lights[0].angle") == Texts{"lights.0.angle=60 0.1:180"});
    CHECK(
        numbers_in_mixed_scene("camera.focus_distance")[0].starts_with("camera.focus_distance=4 "));
}

TEST_CASE("a pattern that names nothing to vary says why") {
    const auto refusal = [](const char* pattern) {
        return message_of<InputError>([&] { numbers_in_mixed_scene(pattern); });
    };
    CHECK(contains(refusal("camera.fow"), "did you mean \"fov\""));
    CHECK(contains(refusal("materials.pant.reflectance"), "did you mean \"paint\""));
    CHECK(contains(refusal("lights.1.lumens"), "a list of 1"));
    CHECK(contains(refusal("materials.glass.ior"), "no number there"));
    CHECK(contains(refusal("film.resolution"), "whole number"));
    CHECK(contains(refusal("camera.up"), "give it one with --set"));
}
