// Small files that ask for a great deal are refused before the work is done.

#include <atomic>

#include <fmt/core.h>

#include "glance.hpp"
#include "seeds.hpp"
#include "text_edits.hpp"

namespace {

/// All that was ever asked for, so that it stands for time as well as for space.
std::atomic<std::size_t> bytes_allocated = 0;

}  // namespace

// A sanitizer brings its own allocator, and under it nothing is counted.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void* operator new(std::size_t size) {
    bytes_allocated += size;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif

namespace balmer::test {
namespace {

void check_refused(const std::filesystem::path& file,
                   Contents (*read)(const std::filesystem::path&), std::string_view cause,
                   std::size_t most_megabytes = 16) {
    const std::size_t before = bytes_allocated;
    const std::string message = message_of<InputError>([&] { figures_of(read(file)); });
    INFO(file.filename().string(), ", for \"", std::string(cause), "\": ", message);
    CHECK(bytes_allocated - before < most_megabytes << 20);
    CHECK(message.starts_with(file.parent_path().string()));
    CHECK(contains(message, cause));
}

struct Excess {
    std::string text, cause;
};

void check_all_refused(std::string_view name, const std::vector<Excess>& cases) {
    const Format& format = format_named(name);
    const Trial trial(format);
    for (const auto& [text, cause] : cases) check_refused(trial.write(text), format.read, cause);
}

/// `pattern` for each number from 1 to `count`, as {0}, with the number before it as {1}.
std::string chain(std::string_view pattern, int count) {
    std::string all;
    for (int i = 1; i <= count; ++i) all += fmt::format(fmt::runtime(pattern), i, i - 1);
    return all;
}

}  // namespace

TEST_CASE("a TOML scene past the limits is refused cheaply") {
    check_all_refused(
        "toml",
        {{"a = " + repeated("[", 100000), "nested"},
         {"a = " + repeated("{b=", 100000), "nested"},
         {repeated("a.", 100000) + "b = 1", "nested"},
         {"[" + repeated("a.", 100000) + "b]", "nested"},
         {"film.resolution = [65536, 65536]", "pixels"},
         {"materials.a = { type = 'mix', materials = ['a', 'a'] }", "contains itself"},
         {"materials.m0.type = 'diffuse'\n" +
              chain("materials.m{0} = {{ type = 'mix', materials = ['m{1}', 'm{1}'] }}\n", 60),
          "deep"},
         {"objects = [{ shape = 'prism', from = [0,0,0], to = [0,0,1], side = 1, sides = 1e9 }]",
          "sides"},
         {"materials.a = { type = 'medium', scattering = 1, density = { values = [1], "
          "size = [65536, 65536, 65536] } }",
          "values"},
         {"luminaires = [{ file = 'lamp.ies', position = [0,0,0], count = [1000, 1000, 1000], "
          "spacing = [1, 1, 1] }]",
          "luminaires"},
         {"sensors = [{ type = 'grid', corner = [0,0,0], edges = [[9,0,0], [0,9,0]], "
          "spacing = 1e-9 }]",
          "more than"}});
}

TEST_CASE("a pbrt scene past the limits is refused cheaply") {
    const std::string world = "WorldBegin\n";
    const std::string use =
        "Material \"diffuse\" \"texture reflectance\" \"t60\"\nShape \"sphere\"";
    check_all_refused(
        "pbrt",
        {{"Include \"./input.pbrt\"", "includes itself"},
         {R"(Film "rgb" "integer xresolution" 65536 "integer yresolution" 65536 WorldBegin)",
          "pixels"},
         {world +
              R"(Shape "loopsubdiv" "integer levels" 20 "point3 P" [0 0 0 1 0 0 0 1 0] "integer indices" [0 1 2])",
          "triangles"},
         {R"(MakeNamedMedium "a" "string type" "uniformgrid" "float density" 1 "integer nx" 65536 "integer ny" 65536 MediumInterface "a" WorldBegin Shape "sphere")",
          "density"},
         {world + R"(Texture "t60" "spectrum" "scale" "texture tex" "t60" )" + use, "itself"},
         {world + R"(Texture "t0" "spectrum" "checkerboard" )" +
              chain(
                  R"(Texture "t{0}" "spectrum" "mix" "texture tex1" "t{1}" "texture tex2" "t{1}" )",
                  60) +
              use,
          "look-ups"},
         {world + R"(ObjectBegin "a" ObjectInstance "a" ObjectEnd)", "ObjectInstance"}});
}

TEST_CASE("pbrt includes that go round, or multiply, are refused") {
    const Scratch folder;
    folder.write("b.pbrt", "Include \"a.pbrt\"");
    check_refused(folder.write("a.pbrt", "Include \"b.pbrt\""), as_scene, "includes itself");
    folder.write("0.pbrt", "Identity");
    for (int i = 1; i <= 120; ++i) {
        folder.write(fmt::format("{}.pbrt", i),
                     repeated(fmt::format("Include \"{}.pbrt\"\n", i - 1), 2));
    }
    check_refused(folder / "120.pbrt", as_scene, "deep");
    check_refused(folder / "60.pbrt", as_scene, "over and over", 512);
}

TEST_CASE("a glTF, Mitsuba or Radiance scene past the limits is refused cheaply") {
    const std::string asset = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], )";
    check_all_refused(
        "gltf",
        {{repeated("[", 100000), "deep"},
         {asset + R"("nodes": [{"children": [1]}, {"children": [0]}]})", "node"},
         {asset +
              R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"type": "VEC3", "componentType": 5126, "count": 2000000000}]})",
          "the limit"}});
    const std::string scene = "<scene version='3.0.0'>";
    check_all_refused("mitsuba",
                      {{scene + "<include filename='input.xml'/></scene>", "itself"},
                       {scene + repeated("<bsdf type='twosided'>", 10000) +
                            repeated("</bsdf>", 10000) + "</scene>",
                        "deep"},
                       {scene + "<bsdf type='twosided' id='a'><ref id='a'/></bsdf><shape "
                                "type='disk'><ref id='a'/></shape></scene>",
                        "contains itself"}});
    check_all_refused("radiance",
                      {{"!xform input.rad\n", "itself"},
                       {"!xform -a 100000 -t 1 0 0 -a 100000 -t 0 1 0 part.rad\n", "50 million"},
                       {"void polygon a 0 0 2000000000 0 0 0\n", "ends too soon"}});
}

TEST_CASE("a mesh, a grid, a luminaire or a spectrum past the limits is refused cheaply") {
    const std::string vertices = "element vertex 2000000000\nproperty float x\nend_header\n";
    check_all_refused("ply", {{"ply\nformat ascii 1.0\n" + vertices, "too short"},
                              {"ply\nformat binary_big_endian 1.0\n" + vertices, "too short"}});
    check_all_refused("obj", {{"v 0 0 0\nf" + repeated(" 1", 70000), "corners"},
                              {"v 0 0 0\nf 1 1 4000000000", "out of range"}});
    check_all_refused("vol", {{std::string("VOL\3\1\0\0\0", 8) + repeated("\xFF\xFF\xFF\x7F", 3) +
                                   std::string("\1\0\0\0", 4) + std::string(28, '\0'),
                               "does not match"}});
    check_all_refused(
        "ies", {{"TILT=NONE\n1 -1 1 2000000000 2000000000 1 2 0 0 0 1 1 20\n0 90\n", "angles"},
                {"TILT=INCLUDE\n1 2000000000\n0 90\n", "angles"}});
    check_all_refused("ldt", {{"Maker\n1\n0\n2000000000\n0\n2000000000\n0\n", "planes"}});
    check_all_refused(
        "yml",
        {{"DATA: " + repeated("[", 10000), "YAML"},
         {"a0: &a0 [1]\n" + chain("a{0}: &a{0} [*a{1}, *a{1}]\n", 60) + "DATA: *a60", "DATA"}});
    check_all_refused("spdx", {{repeated("<a>", 100000), "XML"}});
}

TEST_CASE("a picture that claims to be huge is refused cheaply") {
    check_all_refused("netpbm", {{"P6 70000 1 255\n", "limits"},
                                 {"PF 65536 65536 -1\n", "limits"},
                                 {"PF 20000 20000 -1\n", "ends before"}});
    check_all_refused("hdr", {{"#?RADIANCE\n\n-Y 9000000000 +X 9000000000\n", "limits"},
                              {"#?RADIANCE\n\n-Y 20000 +X 20000\n", "ends before"}});
    std::string tga = read_file(seed_folder("stb") / "tile.tga");
    check_all_refused("stb", {{tga.replace(12, 4, "\xFF\x4F\xFF\x4F"), "ends before"}});
    for (const char* name : {"exr", "exr-layers"}) {
        std::string exr = read_file(seeds_of(format_named(name)).back());
        const std::size_t far_corner = exr.find("dataWindow") + sizeof "dataWindow box2i" + 12;
        for (const char* side : {"\xFF\x4F\0\0", "\xFF\xFF\xFF\x3F"}) {
            check_all_refused(name, {{exr.replace(far_corner, 8, repeated({side, 4}, 2)), ""}});
        }
    }
}

}  // namespace balmer::test
