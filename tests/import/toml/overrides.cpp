// What --set does to a scene, in TOML and in other formats.

#include "loading.hpp"

using namespace balmer;
using test::contains;
using test::error_of;
using test::load;

namespace {

const std::string ball = "[[objects]]\nshape = 'sphere'\nradius = 1\ncenter = [0, 0, 0]\n";

}  // namespace

TEST_CASE("overrides edit, add and replace") {
    const auto scene =
        load(ball, {"objects.0.radius=2", "objects[0].center[2] = 5", "objects.0.material=my paint",
                    "materials.\"my paint\".type=mirror", "film.resolution=[8, 4]",
                    "lights.0={type = 'uniform', lux = 5}"});
    CHECK(test::near(scene.objects.at(0).placement.at(0).point({0, 0, 1}), {0, 0, 7}));
    CHECK(scene.materials.at(scene.objects.at(0).material.index).name == "my paint");
    CHECK(scene.film.resolution == Vec2i{8, 4});
    CHECK(scene.lights.size() == 1);
}

TEST_CASE("an error in an override names the override") {
    const std::string text =
        "camera = {position = [0, 1, 0], look_at = [0, 0, 0], up = [0, 0, 1]}\n" + ball;
    for (const std::string wrong :
         {"objects.0.radius=-1", "objects.0.raduis=1", "objects.2.radius=1", "objects.radius=1",
          "objects.0.radius.x=1", "camera.position.1=0", "camera.up.2=0", "flim.exposure=1",
          "materials.typo.ior=2"}) {
        CHECK(error_of(text, {wrong}).starts_with("--set " + wrong + ": "));
    }
    for (const std::string malformed : {"fov", "=1", "a..b=1", "a[0=1", "up=", "up=[1,"}) {
        CHECK_THROWS_AS(load(text, {malformed}), UsageError);
    }
}

TEST_CASE("the extension chooses the format") {
    const test::Scratch scratch;
    CHECK(import::read_scene(scratch.write("é 1.TOML", "\xEF\xBB\xBFrender.spp = 3\r\n"))
              .render.samples_per_pixel == 3);
    CHECK_THROWS_AS(import::read_scene(scratch.write("scene.gz", "")), InputError);

    const auto pbrt = scratch.write(
        "scene.pbrt", R"(Film "rgb" "integer xresolution" 7 "integer yresolution" 5 WorldBegin)");
    const auto scene = import::read_scene(pbrt, std::vector<std::string>{"render.spp=9"});
    CHECK(scene.render.samples_per_pixel == 9);
    CHECK(scene.film.resolution == Vec2i{7, 5});
    CHECK(contains(test::message_of<InputError>([&] {
                       import::read_scene(pbrt, std::vector<std::string>{"objects.0.radius=9"});
                   }),
                   "--set objects.0.radius=9: only film, render"));
}
