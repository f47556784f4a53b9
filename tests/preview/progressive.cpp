#include "balmer/render/progressive.hpp"

#include <doctest/doctest.h>

#include "balmer/import/import.hpp"
#include "balmer/render/render.hpp"

#include "closeness.hpp"
#include "scratch.hpp"

using namespace balmer;
using test::within;

namespace {

const std::atomic<Call> no_call = Call::none;

/// One scene, prepared round a camera that is far from the one that looks at it.
struct Elsewhere {
    Elsewhere(const std::string& camera, const std::string& rest)
        : moved(read(camera + rest)),
          standing(read("position = [7, -9, 1.5]\nlook_at = [20, 0, 1]\n" + rest)),
          view(standing.prepared(), moved.camera.value(), moved.film) {}

    static model::Scene read(const std::string& text) {
        const test::Scratch scratch;
        return import::read_scene(scratch.write("scene.toml", "[camera]\n" + text));
    }

    image::Picture traced(std::uint32_t samples, const ProgressiveOptions& options = {}) const {
        Progressive progressive(standing, view, options);
        while (progressive.samples() < samples) REQUIRE(progressive.refine(samples, no_call));
        return progressive.picture();
    }

    model::Scene moved;
    StandingScene standing;
    CameraView view;
};

double mean_of(const auto& values, auto part) {
    double sum = 0;
    for (const auto& value : values) sum += std::invoke(part, value);
    return sum / static_cast<double>(values.size());
}

constexpr const char* ball_on_floor = R"([film]
resolution = [24, 16]
crop = [[0.25, 0], [1, 0.75]]
transparent = true
[[objects]]
shape = "sphere"
center = [0, 0, 1]
radius = 1
[[objects]]
shape = "box"
min = [-2, -2, -1]
max = [2, 2, 0]
[[objects]]
shape = "box"
min = [-2, -3, 0]
max = [2, -2.9, 3]
visible = { camera = false }
[[lights]]
type = "point"
position = [1, -2, 4]
candela = 100
)";

constexpr const char* at_the_ball = "position = [0, -5, 1]\nlook_at = [0, 0, 1]\n";

}  // namespace

TEST_CASE("another view of a standing scene is what a render from there gives") {
    const Elsewhere elsewhere(at_the_ball, ball_on_floor);
    const image::Picture shown = elsewhere.traced(2048, {.seed = 1});
    const image::Picture rendered =
        render(PreparedScene(elsewhere.moved), {.samples_per_pixel = 2048}).picture;
    REQUIRE(shown.origin == rendered.origin);
    REQUIRE(shown.size == rendered.size);
    REQUIRE(shown.alpha.size() == rendered.alpha.size());
    CHECK(shown.samples_per_pixel == 2048);
    const double level = mean_of(rendered.pixels, &Vec3f::y);
    CHECK(mean_of(shown.pixels, &Vec3f::y) == within(0.01, level));
    for (std::size_t i = 0; i < shown.pixels.size(); ++i) {
        CHECK(std::abs(shown.pixels[i].y - rendered.pixels[i].y) <
              0.1 * (level + shown.pixels[i].y));
        CHECK(std::abs(shown.alpha[i] - rendered.alpha[i]) < 0.05);
    }
}

TEST_CASE("a pick finds what the camera sees, in the world") {
    const Elsewhere elsewhere(at_the_ball, ball_on_floor);
    const Vec3d front{0, -1, 1};
    const auto miss_of = [&](const CameraView& view, Vec2f raster) {
        return length(elsewhere.standing.point_at(view, raster).value_or(Vec3d{}) - front);
    };
    CHECK(miss_of(elsewhere.view, {12, 8}) < 1e-4);
    CHECK(miss_of(elsewhere.view.resampled({9, 3}), {3, 2}) < 1e-4);
    CHECK(!elsewhere.standing.point_at(elsewhere.view, {12, 0}));
}

TEST_CASE("a camera that has gone into a medium knows it") {
    const Elsewhere elsewhere("position = [0, 0, 0]\nlook_at = [1, 0, 0]\n", R"([film]
resolution = [8, 8]
[[objects]]
shape = "sphere"
center = [0, 0, 0]
radius = 2
material = { type = "medium", absorption = 0.5 }
[[lights]]
type = "uniform"
luminance = 10
)");
    CHECK(mean_of(elsewhere.traced(256).pixels, &Vec3f::y) == within(0.02, 10 / std::numbers::e));
}

TEST_CASE("a spot's bands hold light that only light paths can find") {
    // The lamp's image in the mirror is 3 m above the floor.
    Elsewhere elsewhere("position = [0, 0, 1]\nlook_at = [0, 0, 0]\nup = [0, 1, 0]\n", R"([film]
resolution = [15, 15]
[render]
max_bounces = 2
[[objects]]
shape = "plane"
material = { type = "diffuse", reflectance = 0.5 }
[[objects]]
shape = "box"
min = [-1, -1, 2]
max = [1, 1, 2.1]
material = { type = "mirror", reflectance = 1 }
[[lights]]
type = "spot"
position = [0, 0, 1]
look_at = [0, 0, 2]
angle = 12
softness = 0
spectrum = { lines = [[555, 1]] }
candela = 683
)");
    elsewhere.view.frame.region = spot_round({7, 7}, elsewhere.view.frame);
    const image::BandLayout layout{545, 5, 5};
    const image::Picture spot = elsewhere.traced(512, {.rehearses = false, .bands = layout});
    const image::BandPlanes& bands = spot.spectra.value().radiance;
    CHECK(mean_of(bands[2], std::identity{}) * layout.width_nm == within(0.03, 0.5 / pi / 9));
    CHECK(mean_of(bands[0], std::identity{}) == 0);
}

TEST_CASE("a round stops when it is called to") {
    const Elsewhere elsewhere(at_the_ball, ball_on_floor);
    Progressive progressive(elsewhere.standing, elsewhere.view, {});
    CHECK(!progressive.refine(8, Call::stop));
    CHECK(progressive.samples() == 0);
}
