// No result depends on where a scene lies, or on its unit of length.

#include <map>
#include <regex>

#include "balmer/import/import.hpp"
#include "balmer/study/measure.hpp"

#include "transport/estimate.hpp"

namespace balmer::test {
namespace {

struct Placement {
    double scale = 1;
    Vec3d offset;
};

const std::vector<Placement> elsewhere{{1, {6000, -8000, 500}}, {1000}, {0.001}};

/// In `text`, <x y z> is a point, and <x m>, <x m2> and <x /m> are amounts that follow the scale.
Text placed(Text text, const Placement& placement) {
    static const std::regex mark("<(\\S+) ([^ >]+) ?([^ >]*)>");
    for (std::smatch found; std::regex_search(text, found, mark);) {
        const double x = std::stod(found[1]);
        const int power = found[2] == "m" ? 1 : found[2] == "m2" ? 2 : -1;
        const Text value =
            found.length(3) == 0
                ? fmt::format("{}", x * std::pow(placement.scale, power))
                : triple(Vec3d{x, std::stod(found[2]), std::stod(found[3])} * placement.scale +
                         placement.offset);
        text.replace(found.position(), found.length(), value);
    }
    return text;
}

/// A cut stone whose coordinates are the world's, as a CAD export has them.
void write_stone(const Placement& placement) {
    Text text = placed(
        "v <-0.6 -0.5 0.7>\nv <0.5 -0.6 0.7>\nv <0.8 0.4 0.75>\nv <-0.5 0.6 0.7>\nv <0 0 1>\n"
        "v <0 0 0.05>\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n",
        placement);
    std::erase_if(text, [](char c) { return c == '[' || c == ']' || c == ','; });
    scene_folder().write("stone.obj", text);
}

const Text ground = object("shape = 'disc', center = <0 0 0>, radius = <4 m>");
const Text sun = light("type = 'distant', direction = [0.2, 0.1, -1], diameter = 2, lux = 3");
const Text bulb = light("type = 'point', position = <0.3 -0.2 3>, candela = <20 m2>");
const Text sky = light("type = 'gradient', luminance = 0.3");
const Text flint = "type = 'glass', ior = 'SF11'";

const std::map<Text, Text> subjects{
    {"a lens and its focus",
     ground + sun +
         object("shape = 'lens', center = <0 0 1.5>, radii = [<2 m>, <-3 m>], thickness = <0.3 m>, "
                "diameter = <1.4 m>",
                flint)},
    {"a prism on an endless plane",
     object("shape = 'plane', point = <0 0 0>") + bulb +
         object("shape = 'prism', from = <-1 0 0.6>, to = <1 0 0.6>, side = <1 m>", flint)},
    {"a tinted stone from a file",
     ground + bulb + sky +
         object("shape = 'mesh', file = 'stone.obj'",
                flint + ", transmittance = { rgb = [0.9, 0.4, 0.2] }, at_distance = <1 m>")},
    {"a smooth mesh that glows",
     ground + emitter("shape = 'mesh', file = 'stone.obj', smooth = true")},
    {"smoke",
     ground + bulb +
         object("shape = 'box', min = <-1 -1 0>, max = <1 1 1.5>",
                "type = 'medium', scattering = <2 /m>, anisotropy = 0.5, density = { size = "
                "[2, 1, 2], values = [1, 0.8, 0.3, 0], min = <-1 -1 0>, max = <1 1 1.5> }")},
    {"a mirror dish over a bumpy floor",
     object("shape = 'disc', center = <0 0 0>, radius = <4 m>",
            "type = 'coated', bump = { noise = [0, <0.1 m>] }") +
         sun + sky +
         object("shape = 'paraboloid', vertex = <0 0 0.1>, focal_length = <0.5 m>, radius = <1 m>",
                "type = 'mirror', reflectance = 0.8")},
    {"instances of glass and of a lamp",
     ground + "[groups.g]\nobjects = [{ shape = 'sphere', radius = 0.5, material = { " + flint +
         " } }, { shape = 'box', min = [0, 0, 1], max = [0.5, 0.5, 1.2], material = { type = "
         "'emissive', luminance = 9 } }]\n" +
         section("[[instances]]", "group = 'g', scale = <1 m>, translate = <-0.7 0 0.6>") +
         section("[[instances]]",
                 "group = 'g', scale = <0.8 m>, rotate = 70, translate = <0.8 0 0.5>")},
    {"a luminaire behind a pane",
     ground +
         section("[[luminaires]]",
                 "file = 'lamp.ies', position = <0 0 2>, lumens = <90 m2>, "
                 "area = { disc = <0.5 m> }") +
         object("shape = 'disc', center = <0 0 1>, radius = <1 m>", "type = 'pane'")},
};

/// The scene's text, once the files that it names are written.
Text staged(const Text& scene, const Placement& placement) {
    std::filesystem::copy(BALMER_SOURCE_DIR "/tests/robustness/seeds/beside/lamp.ies",
                          scene_folder().folder(), std::filesystem::copy_options::skip_existing);
    write_stone(placement);
    return placed(scene, placement);
}

}  // namespace

TEST_CASE("optics, media, meshes and instances look the same 10 km away, and at any scale") {
    const Text view = camera("position = <0.3 -4 2.5>, look_at = <0 0 0.5>", {24, 20});
    for (const auto& subject : subjects) {
        const image::Picture here = rendered(staged(view + subject.second, {}), {32});
        for (const Placement& placement : elsewhere) {
            INFO(subject.first, " at a scale of ", placement.scale);
            // The random numbers are the same, so they differ by far less than their noise.
            CHECK(difference_of(here, rendered(staged(view + subject.second, placement), {32})) <
                  0.003);
        }
    }
}

TEST_CASE("they measure the same too, and so does a lamp behind solid glass") {
    const Text slab = object("shape = 'box', min = <-1 -1 1>, max = <1 1 1.2>", "type = 'glass'");
    const Text sensor = section("[[sensors]]", "type = 'points', points = [<0.1 -0.2 0>]");
    for (const Text& scene : {ground + bulb + slab, subjects.at("a smooth mesh that glows"),
                              subjects.at("smoke"), subjects.at("a luminaire behind a pane")}) {
        const auto lux_at = [&](const Placement& placement) {
            const auto file = scene_folder().write("study.toml", staged(scene + sensor, placement));
            const auto columns =
                study::measure(import::read_scene(file), {.noise = 0.02}).sensors[0].columns;
            return Estimate{columns[0].values[0], columns[1].values[0]};
        };
        const Estimate here = lux_at({});
        for (const Placement& placement : elsewhere) {
            INFO(scene, "at a scale of ", placement.scale);
            check_agreement(lux_at(placement), here, 0.03);
        }
    }
}

}  // namespace balmer::test
