#include "balmer/import/import.hpp"

#include "samples.hpp"
#include "scratch.hpp"

namespace balmer::test {
namespace {

model::Scene scene_with(const std::string& keys, const std::string& file = "ball.ies",
                        const std::string& top = "") {
    const Scratch folder;
    folder.write("ball.ies", IesSample{}.text());
    folder.write("arc.ies", IesSample{.tilt = "INCLUDE\n1 2 0 90 1 0.5"}.text());
    folder.write("uv.ies", IesSample{.head = "[_INTENSITYUNITS] mW/sr"}.text());
    folder.write("two.ldt", LdtSample{.lamp_sets = "2|1|LED|2000|||20|1|LED|3000|||35"}.text());
    const std::string text =
        fmt::format("{}\nluminaires = [{{ file = '{}', {} }}]", top, file, keys);
    return import::read_scene(folder.write("scene.toml", text), {});
}

model::Luminaire row_with(const std::string& keys, const std::string& file = "ball.ies") {
    return scene_with("position = [0, 0, 3], " + keys, file).luminaires.at(0);
}

void check_close(Vec3d found, Vec3d expected) {
    CHECK_MESSAGE(length(found - expected) < 1e-9, found.x, " ", found.y, " ", found.z);
}

void check_pose(const std::string& keys, Vec3d axis, Vec3d c0) {
    const Transformd pose = row_with(keys).world_from_luminaire.at(0);
    check_close(-pose.z, normalize(axis));
    check_close(pose.x, normalize(c0));
    CHECK(pose.determinant() == about(1));
}

}  // namespace

TEST_CASE("a luminaire is aimed with its C0 side uppermost") {
    check_pose("turn = 90", {0, 0, -1}, {0, 1, 0});
    check_pose("direction = [0, 0, -1]", {0, 0, -1}, {1, 0, 0});
    check_pose("tilt = 45", {1, 0, -1}, {1, 0, 1});
    check_pose("tilt = 45, rotate = 90", {0, 1, -1}, {0, 1, 1});
    check_pose("look_at = [0, 3, 0]", {0, 1, -1}, {0, 1, 1});
    check_pose("look_at = [0, 3, 0], turn = 90", {0, 1, -1}, {-1, 0, 0});
    const model::Scene y_up =
        scene_with("position = [0, 3, 0], look_at = [0, 0, 3]", "ball.ies", "up = 'y'");
    check_close(y_up.luminaires.at(0).world_from_luminaire.at(0).x, normalize(Vec3d{0, 1, 1}));
}

TEST_CASE("an array is centred on its position, and an anchor moves each member") {
    const auto poses =
        row_with(
            "count = [3, 2], spacing = [2, [0, 1, 1]], anchor = 'top', area = { sphere = 0.2 }")
            .world_from_luminaire;
    REQUIRE(poses.size() == 6);
    check_close(poses.front().origin, {-2, -0.5, 2.4});
    check_close(poses.back().origin, {2, 0.5, 3.4});
}

TEST_CASE("the flux is the file's, a lamp set's or the scene's, times the dimming") {
    CHECK(row_with("dimming = 0.5").emission.amount == about(ball_lumens / 2));
    const model::Luminaire grower = row_with("ppf = 80, dimming = 0.5");
    CHECK(grower.emission.unit == model::Unit::ppf);
    CHECK(grower.emission.amount == 40);
    const model::Luminaire second = row_with("lamp_set = 2", "two.ldt");
    CHECK(second.emission.amount == about(1.5 * ball_lumens));
    CHECK(second.input_watts == 35);
    CHECK(scene_with("position = [0, 0, 0]", "two.ldt").warnings.size() == 1);
    CHECK(row_with("spectrum = { lines = [[222, 1]] }", "uv.ies").emission.unit ==
          model::Unit::watts);
}

TEST_CASE("each luminaire is dimmed by its own tilt") {
    const auto rows =
        scene_with("positions = [[0, 0, 3], [3, 0, 3]], look_at = [0, 0, 0]", "arc.ies").luminaires;
    REQUIRE(rows.size() == 2);
    CHECK(rows[0].emission.amount == about(0.75 * ball_lumens));
    check_close(rows[0].world_from_luminaire.at(0).origin, {3, 0, 3});
    CHECK(rows[1].emission.amount == about(ball_lumens));
}

TEST_CASE("a study warns of a luminaire with no spectrum, and a picture does not") {
    const std::string place = "position = [0, 0, 3]";
    const std::string sensors = "sensors = [{ type = 'points', points = [[0, 0, 0]] }]";
    CHECK(contains(scene_with(place, "ball.ies", sensors).warnings.at(0), "those of D65"));
    CHECK(scene_with(place + ", spectrum = 'F2'", "ball.ies", sensors).warnings.empty());
    CHECK(scene_with(place).warnings.empty());
}

TEST_CASE("keys that do not fit a luminaire are refused") {
    const auto check_refusal = [](const char* keys, const char* file, const char* part) {
        const std::string message = message_of<InputError>([&] { row_with(keys, file); });
        CHECK_MESSAGE(contains(message, part), message);
    };
    check_refusal("dimming = 1", "uv.ies", "needs a \"spectrum\"");
    check_refusal("spectrum = { lines = [[222, 1]] }", "ball.ies", "no visible power");
    check_refusal("look_at = [1, 0, 0], tilt = 5", "ball.ies", "not both");
    check_refusal("lamp_set = 3", "two.ldt", "\"lamp_set\" must be");
    check_refusal("count = [2, 2]", "ball.ies", "needs the key \"spacing\"");
    check_refusal("count = [9999, 9999], spacing = [1, 1]", "ball.ies", "at most 1000000");
}

}  // namespace balmer::test
