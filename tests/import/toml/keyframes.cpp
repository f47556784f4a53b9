#include "loading.hpp"

using namespace balmer;
using test::load;
using test::near;

namespace {

model::Motion ball_with(const std::string& keys) {
    return load("objects = [{shape = 'sphere', radius = 1, " + keys + "}]").objects.at(0).placement;
}

double height_at(const std::string& interpolation, double time) {
    return ball_with(
               "keyframes = [{frame = 0, translate = [0, 0, 0], interpolation = '" + interpolation +
               "'}, {frame = 10, translate = [0, 0, 10]}, {frame = 20, translate = [0, 0, 40]}]")
        .at(time)
        .origin.z;
}

Vec3d round_z(double degrees) {
    return {std::cos(radians(degrees)), std::sin(radians(degrees)), 0};
}

}  // namespace

TEST_CASE("keyframes are joined by lines, steps, or cubics that start and end at rest") {
    for (const char* way : {"linear", "smooth", "step"}) {
        CHECK(height_at(way, -5) == 0);
        CHECK(height_at(way, 10) == 10);
        CHECK(height_at(way, 99) == 40);
    }
    CHECK(height_at("linear", 12.5) == doctest::Approx(17.5));
    CHECK(height_at("step", 19.999) == 10);
    // Slopes of 1 and 3 have a harmonic mean of 1.5, and a Hermite cubic's middle is off its
    // chord by an eighth of its length times the difference of its slopes.
    CHECK(height_at("smooth", 5) == doctest::Approx(5 - 10 * 1.5 / 8));
    CHECK(height_at("smooth", 15) == doctest::Approx(25 + 10 * 1.5 / 8));
}

TEST_CASE("an angle is blended as written, about the pivot, however many turns it makes") {
    const model::Motion motion = ball_with(
        "center = [3, 0, 0], pivot = [1, 0, 0], translate = [0, 0, 7], rotate = 0, "
        "keyframes = [{frame = 100, rotate = 720}]");
    for (const double time : {0.0, 10.0, 37.5, 50.0, 99.0})
        CHECK(near(motion.at(time).origin, Vec3d{1, 0, 7} + round_z(7.2 * time) * 2));
    const model::Motion tumble = ball_with(
        "keyframes = [{frame = 0, rotate = {axis = [0, 0, 1], angle = 0}}, "
        "{frame = 4, rotate = {angle = -400, axis = [0, 0, 1]}}]");
    CHECK(near(tumble.at(3).x, round_z(-300)));
}

TEST_CASE("an import moves as a whole, in its own unit") {
    const model::Scene scene = load(
        "imports = [{file = 'prism.obj', up = 'z', unit = 'cm', keyframes = [{frame = 2, rotate = "
        "90, "
        "translate = [0, 0, 0]}, {frame = 6, rotate = 450, translate = [0, 0, 8]}]}]");
    CHECK(near(scene.objects.at(0).placement.at(3).point({100, 0, 0}), {-1, 0, 2}));
    CHECK(model::span_of(scene).first == 2);
    CHECK(model::span_of(scene).last == 6);
}

TEST_CASE("a camera holds its target, and its optics are those of the middle of the shutter") {
    model::Scene scene = load(
        "camera = {look_at = [0, 0, 0], shutter = [0, 0.5], keyframes = [{frame = 0, position = "
        "[-4, -3, 0], fov = 20}, {frame = 8, position = [4, -3, 0], fov = 60}]}");
    model::go_to_frame(scene, 6);
    const model::Camera camera = scene.camera.value_or(model::Camera{});
    CHECK(near(camera.world_from_camera.at(7).z, normalize(Vec3d{-3, 3, 0})));
    CHECK(get<model::Perspective>(camera.projection).fov_degrees == doctest::Approx(51.25));
    CHECK(camera.focus_distance == doctest::Approx(3.75));
}

TEST_CASE("lights and luminaires move and fade, whatever frame came before") {
    model::Scene scene = load(R"(
lights = [{type = 'spot', look_at = [0, 0, 0], keyframes = [
  {frame = 0, position = [0, 0, 3], candela = 0}, {frame = 8, position = [8, 0, 3], candela = 80}]}]
luminaires = [{file = 'panel.ies', lumens = 1000, count = [2], spacing = [2], keyframes = [
  {frame = 0, position = [0, 0, 3], dimming = 0, tilt = 0},
  {frame = 8, position = [0, 8, 3], dimming = 1, tilt = 180}]}])");
    for (const int frame : {7, 0, 4}) model::go_to_frame(scene, frame);
    const model::Light& spot = scene.lights.at(0);
    CHECK(get<model::SpotLight>(spot.kind).emission.amount == doctest::Approx(40));
    CHECK(near(spot.world_from_light.at(4).z, {-0.8, 0, -0.6}));
    const model::Luminaire& second = scene.luminaires.at(1);
    CHECK(second.emission.amount == doctest::Approx(500));
    CHECK(near(second.world_from_luminaire.at(0).point({0, 0, -1}), {2, 4, 3}));
}
