#include "balmer/render/render.hpp"

#include "fitting.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

const std::string small_film = "film.resolution=[48, 36]";

/// Renders an example with its true values, and fits it from those in its file.
fit::PictureFit recover(const std::string& name, Texts truth, const Texts& patterns,
                        const Texts& overrides = {}, const std::string& target = "target.exr") {
    const Scratch scratch;
    truth.insert(truth.begin(), overrides.begin(), overrides.end());
    truth.push_back(small_film);
    const PreparedScene prepared(import::read_scene(example(name), truth));
    image::write_picture(render(prepared, {.samples_per_pixel = 128, .seed = 7}).picture,
                         scratch / target);
    return fit::fit_picture(problem_of(example(name), patterns, fit::Subject::picture, overrides),
                            scratch / target, {.detail = 48, .paths_per_cell = 32}, {});
}

void check_found(const fit::PictureFit& found, const fit::Values& truth) {
    REQUIRE(found.values.size() == truth.size());
    for (std::size_t i = 0; i < truth.size(); ++i) CHECK(found.values[i] == within(0.02, truth[i]));
    CHECK(found.ending == fit::Ending::settled);
    CHECK(found.idle.empty());
}

}  // namespace

TEST_CASE("a wall's colour is found from its bounce light") {
    check_found(recover("wall", {"materials.wall.reflectance.rgb=[0.7, 0.35, 0.15]"},
                        {"materials.wall.reflectance"}),
                {0.7, 0.35, 0.15});
}

TEST_CASE("a lamp's position and power are found") {
    check_found(recover("lamp", {"lights.0.position=[1.5, -1.2, 2.4]", "lights.0.lumens=2500"},
                        {"lights.0.position", "lights.0.lumens"}),
                {1.5, -1.2, 2.4, 2500});
}

TEST_CASE("a camera's position and field of view are found") {
    check_found(recover("camera", {"camera.position=[0.8, -4.5, 2]", "camera.fov=38"},
                        {"camera.position", "camera.fov"}),
                {0.8, -4.5, 2, 38});
}

TEST_CASE("a lamp that starts dark is found from a PNG, highlights and all") {
    check_found(recover("lamp", {"lights.0.lumens=2500"}, {"lights.0.lumens"},
                        {"film.exposure=-2", "lights.0.lumens=0"}, "target.png"),
                {2500});
}
