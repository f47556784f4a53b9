// What must not change a picture.

#include "rendering.hpp"

namespace balmer::test {
namespace {

/// A little of everything, at any size and place.
Text still_life(double scale = 1, Vec3d offset = {}) {
    const auto at = [&](Vec3d point) { return triple(point * scale + offset); };
    const auto placed = [&](const Text& shape, Vec3d point) {
        return fmt::format("{}, pivot = [0, 0, 0], scale = {}, translate = {}", shape, scale,
                           at(point));
    };
    const Text box = "shape = 'box', min = [0, 0, 0], max = [1, 1, 1], rotate = 25, move = ";
    const Text post = "shape = 'cylinder', from = [0, 0, 0], to = [0, 0, 2], radius = 0.4";
    return camera(fmt::format("position = {}, look_at = {}, aperture = {}", at({0.3, -5, 2}),
                              at({0, 0, 0.5}), 0.05 * scale),
                  {36, 20}) +
           object(placed("shape = 'box', min = [-4, -4, -1], max = [4, 4, 0]", {}),
                  "type = 'coated', reflectance = { checker = [0.2, 0.7] }") +
           object(placed(box + triple({0.3 * scale, 0, 0}), {0.5, 0, 0.01})) +
           object(placed(post, {-2, 1, 0}), "type = 'conductor', metal = 'gold', roughness = 0.4") +
           object(placed("shape = 'sphere', radius = 0.5", {-0.7, -0.5, 0.6}),
                  "type = 'glass', ior = 'SF11'") +
           emitter(placed("shape = 'sphere', radius = 1.5", {2, -1, 4}), "luminance = 5") +
           light(fmt::format("type = 'point', position = {}, spectrum = 'A', candela = {}",
                             at({-2, -2, 3}), 9 * square(scale))) +
           light("type = 'gradient', luminance = 0.3") +
           fmt::format(R"(
               [groups.post]
               objects = [{{ shape = "box", min = [0, 0, 0], max = [0.2, 0.2, 1.5] }}]
               [[instances]]
               group = "post"
               scale = {}
               rotate = 40
               translate = {}
           )",
                       scale, at({2.2, 0, 0}));
}

}  // namespace

TEST_CASE("1, 2 and 5 threads give the same bits") {
    const image::Picture alone = rendered(still_life(), {.samples = 37});
    CHECK(mean_luminance(alone) > 0.1);
    for (const int threads : {1, 2, 5}) {
        CHECK((rendered(still_life(), {.samples = 37, .threads = threads}).pixels == alone.pixels));
    }
}

TEST_CASE("another seed gives other noise around the same picture") {
    const image::Picture first = rendered(still_life());
    for (const std::uint64_t seed : {1ULL, 1ULL << 32}) {
        const image::Picture other = rendered(still_life(), {.seed = seed});
        CHECK(difference_of(first, other) > 0.005);
        CHECK(mean_luminance(other) == within(0.01, mean_luminance(first)));
    }
}

TEST_CASE("a render stopped at a noise level is that far from the truth") {
    const image::Picture truth = rendered(still_life(), {.samples = 4096, .seed = 9});
    std::vector<double> levels;
    levels.reserve(truth.pixels.size());
    for (const Vec3f pixel : truth.pixels) levels.push_back(dot(abs(pixel), {1, 1, 1}) / 3);
    std::vector<double> sorted = levels;
    std::sort(sorted.begin(), sorted.end());
    const auto level_round = [&](int x, int y) {
        double total = 0;
        for (int i = 0; i < 9; ++i) {
            total +=
                levels[std::clamp(y + i / 3 - 1, 0, 19) * 36 + std::clamp(x + i % 3 - 1, 0, 35)];
        }
        return total / 9 + sorted[sorted.size() / 2] / 10;
    };
    for (const double noise : {0.1, 0.05}) {
        double squares = 0;
        constexpr int seeds = 8;
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            const image::Picture picture =
                rendered(still_life(), {.samples = 1 << 20, .seed = seed, .noise = noise});
            for (int i = 0; i < 720; ++i) {
                squares += length_squared(picture.pixels[i] - truth.pixels[i]) / 3 /
                           square(level_round(i % 36, i / 36));
            }
        }
        // 720 pixels with a few fireflies give an error to no better than this.
        CHECK(std::sqrt(squares / 720 / seeds) == within(0.2, noise));
    }
}

TEST_CASE("a scene looks the same 10 km away, and 1000 times larger or smaller") {
    // The same random numbers are used, so the pictures differ by far less than their noise.
    const image::Picture here = rendered(still_life());
    CHECK(difference_of(here, rendered(still_life(1, {6000, -8000, 500}))) < 0.001);
    CHECK(difference_of(here, rendered(still_life(1000))) < 0.001);
    CHECK(difference_of(here, rendered(still_life(0.001))) < 0.001);
    CHECK(difference_of(here, rendered(still_life(0.001, {6000, -8000, 500}))) < 0.001);
}

}  // namespace balmer::test
