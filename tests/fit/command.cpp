#include "balmer/image/layers.hpp"

#include "cli/shell.hpp"
#include "fitting.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

constexpr const char* desk_scene = R"(# A lamp over a desk.
[[lights]]
type = "point"
position = [0, 0, 1]
candela = 10   # a guess

[[sensors]]
type = "points"
points = [[0, 0, 0]]
targets = { lux = { mean = 200 } }
)";

struct FitShell : Shell {
    FitShell() { write("desk.toml", desk_scene); }
};

}  // namespace

TEST_CASE_FIXTURE(FitShell, "fit writes a scene that measure passes, and leaves its input alone") {
    const Outcome outcome = run("fit desk.toml --vary lights.0.candela");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.errors, "step   0  shortfall   95.00%"));
    CHECK(contains(outcome.out, "wrote desk.fitted.toml"));
    CHECK(read_file(*this / "desk.toml") == desk_scene);
    const Text fitted = read_file(*this / "desk.fitted.toml");
    CHECK(contains(fitted, "candela = 20"));
    CHECK(contains(fitted, "   # a guess"));
    CHECK(contains(output_of("measure desk.fitted.toml"), "pass: lux mean"));

    output_of("fit desk.toml --vary lights.0.candela --in-place");
    CHECK(read_file(*this / "desk.toml") == fitted);
}

TEST_CASE_FIXTURE(FitShell, "fit says so when a target is out of reach") {
    const Outcome outcome = run("fit desk.toml --vary lights.0.candela=:50 -o near.toml");
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.out, "now at its upper bound"));
    CHECK(contains(outcome.out, "FAIL: lux mean is 50"));
    CHECK(contains(outcome.errors, "meet every target; near.toml has the nearest"));
    CHECK(contains(read_file(*this / "near.toml"), "candela = 50 "));
}

TEST_CASE_FIXTURE(FitShell, "a picture's fit is the same on any number of threads") {
    output_of("render ball.toml -o target.exr --spp 64 --set lights.0.luminance=25");
    const Text call =
        "fit ball.toml --target target.exr --vary lights.0.luminance "
        "--vary objects.0.radius --set objects.0.radius=0.9 ";
    const Outcome outcome = run(call + "--threads 1 -o one.toml");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.errors, "loss"));
    CHECK(!contains(outcome.errors, "warning"));
    output_of(call + "--threads 3 -o three.toml");
    CHECK(read_file(*this / "one.toml") == read_file(*this / "three.toml"));
}

TEST_CASE_FIXTURE(FitShell, "fit warns of a picture that it cannot match, and of an idle number") {
    output_of("render ball.toml -o target.exr --spp 64 --set lights.0.luminance=25");
    const Outcome outcome =
        run("fit ball.toml --target target.exr --vary materials.spare.reflectance "
            "--set 'materials.spare={ type = \"diffuse\", reflectance = 0.3 }'");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.errors, "materials.spare.reflectance has no effect"));
    CHECK(contains(outcome.errors, "the target is not matched"));
}

TEST_CASE_FIXTURE(FitShell, "fit keeps what it has when its time is up") {
    output_of("render ball.toml -o target.exr --spp 4");
    const Outcome outcome = run("fit ball.toml --target target.exr --vary camera.fov --time 1e-9");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.errors, "stopped before it had settled"));
    CHECK(contains(read_file(*this / "ball.fitted.toml"), "fov = 40"));

    const Outcome unmet = run("fit desk.toml --vary lights.0.candela --time 1e-9");
    CHECK(unmet.status == 1);
    CHECK(contains(unmet.errors, "the time ran out"));
}

TEST_CASE_FIXTURE(FitShell, "--derivative alone writes a layer or a tile for each number") {
    output_of("fit ball.toml --vary lights.0.luminance --vary camera.fov --derivative d.exr");
    const image::Picture picture = image::read_picture(*this / "d.exr");
    const image::Layer* layer = image::find_triple(picture, "d_lights_0_luminance");
    REQUIRE(layer != nullptr);
    // The first pixel is sky.
    CHECK(image::triple_at(*layer, 0).y == within(0.02, 1));
    CHECK(image::find_triple(picture, "d_camera_fov") != nullptr);
    CHECK(contains(
        output_of("fit ball.toml --vary lights.0.luminance --vary camera.fov --derivative d.png"),
        "tiles, row by row: lights.0.luminance, camera.fov"));
    CHECK(image::read_image(*this / "d.png").size == Vec2i{26, 8});
    CHECK(!files().contains("ball.fitted.toml"));
}

TEST_CASE_FIXTURE(FitShell, "fit refuses what it cannot do before it starts") {
    output_of("render ball.toml -o shot.png -o shot.exr --spp 1");
    write("tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Text desk = "fit desk.toml --vary lights.0.candela";
    const Text ball = "fit ball.toml --vary camera.fov";
    check_fails("fit desk.toml", 2, "--vary");
    check_fails(desk + "=5", 2, "expected bounds");
    check_fails(desk + "=9:3", 2, "expected bounds");
    check_fails(desk + " --minimize cost", 2, "power");
    check_fails(desk + " -o out.exr", 2, ".toml");
    check_fails(ball + " --target shot.exr --minimize power", 2, "is for sensors");
    check_fails(desk + "=-2:-1", 3, "no room");
    check_fails(desk + " --minimize power", 3, "not a flux");
    check_fails(desk + " --set sensors.0.targets.lix.mean=3", 3, "did you mean \"lux\"");
    check_fails(desk + " --target shot.exr", 3, "no [camera]");
    check_fails(ball, 3, "nothing to fit to");
    check_fails(ball + " --target none.exr", 3, "none.exr");
    check_fails(ball + " --target shot.png", 3, "film.exposure");
    check_fails("fit tri.obj --vary camera.fov", 3, "[[imports]]");
    check_fails(desk + " -o ./desk.toml", 4, "the scene reads this file");
    check_fails(ball + " --target shot.exr --derivative shot.exr", 4, "this is the target");
}
