#include "balmer/image/tone_map.hpp"

#include <numeric>

#include <doctest/doctest.h>

using namespace balmer;
using namespace balmer::image;

namespace {

float luminance(Vec3f colour) { return dot(colour, Vec3f{0.2126F, 0.7152F, 0.0722F}); }

/// `count` of the 10,000 pixels are `patch`.
Picture patched(float background, float patch, int count) {
    Picture picture{{100, 100}, {}, {100, 100}};
    picture.pixels.assign(10000, {background, background, background});
    std::fill_n(picture.pixels.begin(), count, Vec3f{patch, patch, patch});
    return picture;
}

}  // namespace

TEST_CASE("mid-tones are untouched, however saturated") {
    for (const Vec3f colour :
         {Vec3f{0.18F, 0.18F, 0.18F}, Vec3f{0.5F, 0, 0}, Vec3f{0, 0.1F, 0.4F}}) {
        CHECK(tone_curve(colour) == colour);
    }
}

TEST_CASE("a colour brightens steadily to white, and keeps the order of its channels") {
    // The last is close to sodium's 589 nm.
    for (const Vec3f colour : {Vec3f{1, 1, 1}, Vec3f{1, 0, 0}, Vec3f{1, 0.3F, -0.05F}}) {
        Vec3f last;
        for (int step = -500; step < 1200; ++step) {
            const Vec3f shown = tone_curve(colour * std::pow(1.01F, step));
            REQUIRE(luminance(shown) >= luminance(last));
            REQUIRE(max_component(abs(shown - last)) < 0.01);
            REQUIRE((1 >= shown.x && shown.x >= shown.y && shown.y >= shown.z && shown.z >= 0));
            last = shown;
        }
        CHECK(last.z > 0.99);
    }
}

TEST_CASE("colours out of gamut keep their luminance, and change without jumps or flat bands") {
    Vec3f last;
    for (int step = 0; step <= 1000; ++step) {
        const float angle = 2 * pi * step / 1000;
        // A circle of constant luminance that lies wholly outside the gamut.
        Vec3f colour{0.4F * std::cos(angle), 0, 0.4F * std::sin(angle)};
        colour.y = (0.02F - luminance(colour)) / 0.7152F;
        const Vec3f shown = tone_curve(colour);
        REQUIRE(max_component(-shown) <= 0);
        REQUIRE(std::abs(luminance(shown) - 0.02) < 1e-6);
        if (step > 0) {
            REQUIRE(length(shown - last) < 0.01);
            REQUIRE(length(shown - last) > 1e-6);
        }
        last = shown;
    }
}

TEST_CASE("extreme values give displayable ones") {
    CHECK(tone_curve({3e38F, 3e38F, -3e38F}).y > 0.99);
    CHECK(tone_curve({-1, -1, -1}) == Vec3f{});
    CHECK(tone_curve({std::nanf(""), 1, 1}) == Vec3f{});
}

TEST_CASE("automatic exposure follows the subject, not lamps, background or units") {
    const double plain = automatic_exposure(patched(1, 1, 0));
    CHECK(plain > 0.18);
    CHECK(plain < 0.5);
    CHECK(automatic_exposure(patched(1, 1e6F, 200)) == doctest::Approx(plain));
    CHECK(automatic_exposure(patched(0, 1, 200)) == doctest::Approx(plain));
    CHECK(automatic_exposure(patched(1e-4F, 1, 2000)) == doctest::Approx(plain));
    CHECK(automatic_exposure(patched(1e-9F, 0, 0)) == doctest::Approx(plain * 1e9));
    const Picture black = patched(0, 0, 0);
    CHECK(tone_map(black, automatic_exposure(black)) == std::vector<std::uint8_t>(30000));
}

TEST_CASE("dithering keeps a level that lies between two bytes") {
    const std::vector<std::uint8_t> bytes = tone_map(patched(0.09F, 0, 0), 2);
    const double mean = std::accumulate(bytes.begin(), bytes.end(), 0.0) / bytes.size();
    CHECK(std::abs(mean - 255 * (1.055 * std::pow(0.18, 1 / 2.4) - 0.055)) < 0.05);
}
