#include <doctest/doctest.h>

#include "balmer/image/contours.hpp"
#include "balmer/image/luminance_map.hpp"
#include "balmer/image/tone_map.hpp"

namespace balmer::image {
namespace {

TEST_CASE("false colours grow lighter all the way") {
    double before = 0;
    for (int step = 0; step <= 50; ++step) {
        const Vec3d colour = cast<double>(false_colour(step / 50.0));
        const double lightness = dot(colour * colour, {0.2126, 0.7152, 0.0722});
        CHECK(lightness > before);
        before = lightness;
    }
    CHECK(false_colour(-1) == false_colour(0));
    CHECK(false_colour(2) == false_colour(1));
}

TEST_CASE("scales have round ends and ticks, whatever the values") {
    CHECK(scale_covering(130, 470, false).ticks() ==
          std::vector<double>{100, 150, 200, 250, 300, 350, 400, 450, 500});
    CHECK(scale_covering(13, 470, true).ticks() ==
          std::vector<double>{10, 20, 50, 100, 200, 500, 1000});
    CHECK(scale_covering(13, 470, true).position(100) == doctest::Approx(0.5));
    for (const bool is_logarithmic : {false, true}) {
        for (const Vec2d range : {Vec2d{0, 0}, Vec2d{5, 5}, Vec2d{0, 1e30}, Vec2d{1e-9, 3e-9}}) {
            const ColourScale scale = scale_covering(range.x, range.y, is_logarithmic);
            CHECK(scale.highest > scale.lowest);
            CHECK(scale.highest >= range.y * 0.999999);
            CHECK(scale.ticks().size() >= 2);
            CHECK(scale.ticks().size() <= 11);
        }
    }
}

TEST_CASE("the contours of a cone are circles, which end at the edge and at gaps") {
    std::vector<float> cone;
    for (int y = -10; y <= 10; ++y) {
        for (int x = -10; x <= 10; ++x) cone.push_back(std::hypot(x, y));
    }
    const std::vector<Contour> circle = trace_contours(cone, {21, 21}, 7.3);
    REQUIRE(circle.size() == 1);
    CHECK(circle[0].front() == circle[0].back());
    for (const Vec2d point : circle[0]) {
        CHECK(std::abs(std::hypot(point.x - 10, point.y - 10) - 7.3) < 0.02);
    }
    CHECK(trace_contours(cone, {21, 21}, 12).size() == 4);
    CHECK(trace_contours(cone, {21, 21}, 20).empty());
    cone[10 * 21 + 3] = std::nanf("");
    const std::vector<Contour> arc = trace_contours(cone, {21, 21}, 7.3);
    REQUIRE(arc.size() == 1);
    CHECK(arc[0].front() != arc[0].back());
}

TEST_CASE("at a saddle, contours cut off the corners that differ from the middle") {
    const std::vector<float> saddle{1, 0, 0, 1};
    CHECK(trace_contours(saddle, {2, 2}, 0.25).at(0) == Contour{{0.75, 0}, {1, 0.25}});
    CHECK(trace_contours(saddle, {2, 2}, 0.75).at(0) == Contour{{0.25, 0}, {0, 0.25}});
}

TEST_CASE("a luminance map shows each pixel's cd/m² in the scale's colour") {
    const Picture picture{.size = {3, 1},
                          .pixels = {{0.5F, 0.5F, 0.5F}, {0, 0, 0}, {0, 1 / 0.7152F, 0}},
                          .white_luminance = 200};
    const Picture map = luminance_map(luminances_of(picture), picture.size, {0, 800}, false);
    CHECK(map.size.x > picture.size.x);
    const std::vector<std::uint8_t> bytes = tone_map(map, 1);
    const std::array expected{false_colour(0.125), DisplayColour{}, false_colour(0.25)};
    for (int i = 0; i < 9; ++i) CHECK(std::abs(bytes[i] - expected[i / 3][i % 3]) <= 1);
}

}  // namespace
}  // namespace balmer::image
