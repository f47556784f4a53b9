// Where light lands in the picture. Each camera looks along y, with x to the right and z up.

#include "rendering.hpp"

namespace balmer::test {
namespace {

const Text along_y = "position = [0, 0, 0], look_at = [0, 1, 0], ";

/// A glowing square that faces the camera.
Text card(Vec3d centre, double side, const Text& more = "") {
    return emitter(fmt::format(
        "shape = 'rectangle', corner = [{0}, {1}, {2}], edges = [[{3}, 0, 0], [0, 0, {3}]], {4}",
        centre.x - side / 2, centre.y, centre.z - side / 2, side, more));
}

/// One pixel is a metre across, and the origin is at (16, 8).
Text metre_grid(const Text& more = "", const Text& film_keys = "filter = 'box'") {
    return camera(along_y + "type = 'orthographic', height = 16, " + more, {32, 16}, film_keys);
}

void check_image(const Text& scene, double area, Vec2d centre, std::uint32_t samples = 256) {
    CAPTURE(scene);
    const Moments found = moments_of(rendered(scene, {samples}));
    CHECK(found.total == within(0.003, area));
    CHECK(std::abs(found.centre.x - centre.x) < 0.02);
    CHECK(std::abs(found.centre.y - centre.y) < 0.02);
}

/// For a card that starts over columns 6 to 10, and is seen between two distances to the right.
void check_sweep(const Text& camera_keys, const Text& objects, double from, double to) {
    const Text row = "filter = 'box', crop = [[0, 0.5], [1, 0.5625]]";
    const image::Picture picture = rendered(metre_grid(camera_keys, row) + objects, {131072});
    for (int column = 0; column < picture.size.x; ++column) {
        INFO(camera_keys, "\n", objects, "column ", column);
        const double x = column + 0.5;
        const double covered = std::max(std::min(x - 6, to) - std::max(x - 10, from), 0.0);
        CHECK(std::abs(luminance_at(picture, column, 0) - covered / (to - from)) < 0.004);
    }
}

}  // namespace

TEST_CASE("the field of view is vertical, and the picture is not mirrored") {
    const Text lens = along_y + "fov = 90";
    check_image(camera(lens, {32, 16}) + card({3, 4, 1}, 2), 16, {22, 6});
    check_image(camera(lens, {16, 32}) + card({-0.5, 4, -2}, 1), 16, {6, 24});
    check_image(camera(lens + ", up = [1, 0, 0]", {32, 16}) + card({2, 4, 1}, 2), 16, {14, 4});
}

TEST_CASE("with y up, a camera that looks along -z has x on its right") {
    check_image(
        "up = 'y'\n" + camera("position = [0, 0, 4], look_at = [0, 0, 0], fov = 90", {32, 16}) +
            emitter("shape = 'rectangle', corner = [2, 0, 0], edges = [[2, 0, 0], [0, 2, 0]]"),
        16, {22, 6});
}

TEST_CASE("an orthographic camera ignores distance, and what lies behind it") {
    for (const double distance : {0.5, 500.0}) {
        check_image(metre_grid() + card({5.25, distance, -2}, 3) + card({0, -1, 0}, 9), 9,
                    {21.25, 10});
    }
}

TEST_CASE("a thin lens spreads a point over its circle of confusion") {
    const Text lens = camera(along_y + "fov = 90, aperture = 2, focus_distance = 2", {32, 32});
    for (const double distance : {1.25, 2.0, 8.0}) {
        CAPTURE(distance);
        // A disc's variance is a quarter of its squared radius. The card's four pixels have 15/12
        // in focus, and 17/12 once blur hides the pixel grid.
        const double radius = 16 * std::abs(1 / distance - 0.5);
        const double variance = square(radius) / 4 + (radius == 0 ? 15 : 17) / 12.0;
        const Moments found =
            moments_of(rendered(lens + card({0, distance, 0}, distance / 4), {1024}));
        CHECK(found.total == within(0.01, 16));
        CHECK(found.variance.x == within(0.015, variance));
        CHECK(found.variance.y == within(0.015, variance));
    }
}

TEST_CASE("motion covers each pixel for its share of the shutter") {
    const Text moving = card({-8, 1, 0}, 4, "move = [16, 0, 0]");
    check_sweep("", moving, 0, 16);
    check_sweep("shutter = [0.25, 0.75]", moving, 4, 12);
    check_sweep("end = { position = [-16, 0, 0], look_at = [-16, 1, 0] }", card({-8, 1, 0}, 4), 0,
                16);
    check_sweep("end = { position = [8, 0, 0], look_at = [8, 1, 0] }", moving, 0, 8);
}

TEST_CASE("a card that spins to edge on shows 2 / pi of its area") {
    check_image(metre_grid() + card({0, 9, 0}, 8, "spin = 90"), 64 * 2 / exact_pi, {16, 8}, 1024);
}

TEST_CASE("each pixel filter keeps the total and the centre, and has its own width") {
    struct Filter {
        Text keys;
        double variance;
    };
    // Mitchell and Netravali's cubics have a variance of b / 3. The box's steps fall on pixels'
    // centres, so that its row is (1, 2, 2, 1) / 3, which has a sixth less than its curve.
    for (const Filter& filter : {Filter{"{ type = 'box', radius = 1.5 }", 0.75 - 1 / 6.0},
                                 {"'triangle'", 1 / 6.0},
                                 {"{ type = 'triangle', radius = 3 }", 1.5},
                                 {"{ type = 'gaussian', sigma = 0.8, radius = 4 }", 0.64},
                                 {"'mitchell'", 1 / 9.0},
                                 {"{ type = 'mitchell', b = 0, c = 0.5 }", 0}}) {
        CAPTURE(filter.keys);
        const Text film = "crop = [[0.3125, 0.125], [0.6875, 0.875]], filter = " + filter.keys;
        const Moments found =
            moments_of(rendered(metre_grid("", film) + card({0, 1, 0}, 2), {4096}));
        CHECK(found.total == within(0.003, 4));
        CHECK(std::hypot(found.centre.x - 16, found.centre.y - 8) < 0.01);
        CHECK(std::abs(found.variance.x - (filter.variance + 4 / 12.0)) < 0.015);
        CHECK(std::abs(found.variance.y - (filter.variance + 4 / 12.0)) < 0.015);
    }
}

TEST_CASE("an even sky stays as bright through every filter") {
    for (const Text filter : {"'box'", "'triangle'", "'gaussian'", "'mitchell'", "'lanczos'"}) {
        CAPTURE(filter);
        const Text view = camera(along_y, {8, 8}, "filter = " + filter);
        CHECK(mean_luminance(rendered(view + light("type = 'uniform', luminance = 3"), {1024})) ==
              within(0.003, 3));
    }
}

TEST_CASE("a crop holds the same pixels as that part of the frame") {
    // With more samples, the rest of the frame would have a say in when roulette starts.
    const Text cards = card({0, 1, 0}, 7.3, "rotate = [0, 20, 0]");
    const image::Picture whole = rendered(metre_grid("", "") + cards, {4});
    const image::Picture part =
        rendered(metre_grid("", "crop = [[0.375, 0.25], [0.75, 0.5]]") + cards, {4});
    REQUIRE((part.origin == Vec2i{12, 4} && part.size == Vec2i{12, 4}));
    CHECK(part.frame_size == whole.size);
    CHECK(mean_luminance(part) > 0.1);
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 12; ++x) {
            CHECK(luminance_at(part, x, y) == doctest::Approx(luminance_at(whole, x + 12, y + 4)));
        }
    }
}

}  // namespace balmer::test
