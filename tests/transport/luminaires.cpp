// A luminaire must give its file's intensity from afar, whatever its shape and whichever paths find
// it.

#include "estimate.hpp"
#include "import/photometry/samples.hpp"

namespace balmer::test {
namespace {

/// Writes the file. `sizes` are its width, length and height.
Text luminaire(const Text& name, IesSample sample, const Text& sizes, const Text& keys) {
    sample.unit_and_sizes = "2 " + sizes;
    scene_folder().write(name + ".ies", sample.text());
    return section("[[luminaires]]", fmt::format("file = '{}.ies', {}", name, keys));
}

IesSample cosine_lobe(double lumens) {
    IesSample sample{.counts_and_type = "91 1 1", .table = ""};
    for (int i = 0; i <= 90; ++i) sample.table += fmt::format("{} ", i);
    sample.table += "0 ";
    for (int i = 0; i <= 90; ++i)
        sample.table += fmt::format("{} ", lumens / exact_pi * std::cos(radians(i)));
    return sample;
}

/// 100 cd at the poles, and round the horizon 400, 200, 50 and 100 cd from C0.
const IesSample lopsided{
    .counts_and_type = "3 4 1",
    .table = "0 90 180\n0 90 180 270\n100 400 100 100 200 100 100 50 100 100 100 100"};

const std::array<Text, 8> all_sizes{"0 0 0",          "0.1 0.2 0",      "0.1 0.2 0.15",
                                    "-0.2 -0.1 0",    "-0.1 -0.2 0.1",  "-0.1 0.3 -0.1",
                                    "-0.2 -0.2 -0.2", "-0.1 -0.2 -0.15"};

}  // namespace

TEST_CASE("100 lm give the same lux from a luminaire as from any other light") {
    const Text above = "position = [0, 0, 1]";
    CHECK(lux_from(luminaire("lobe", cosine_lobe(100), "0 0 0", above), 64) ==
          within(1e-3, 100 / exact_pi));
    CHECK(lux_from(luminaire("lobe", cosine_lobe(100), "0.01 0.01 0", above), 64) ==
          within(1e-3, 100 / exact_pi));
    CHECK(lux_from(luminaire("ball", {}, "0 0 0", above + ", lumens = 100"), 64) ==
          within(1e-3, 25 / exact_pi));
}

TEST_CASE("every luminous shape gives the table's intensity from afar") {
    // The meter is at C 45, gamma 45, where the table gives 200 cd.
    for (const Text& sizes : all_sizes) {
        CAPTURE(sizes);
        const Text lamp = luminaire("lopsided", lopsided, sizes, "position = [-20, -20, 28.28427]");
        CHECK(lux_from(lamp, 128) == within(5e-3, 200 * std::sqrt(0.5) / 1600));
    }
}

TEST_CASE("a luminaire's pattern follows it as it is tilted and turned") {
    // Tilted by 35°, it has the meter at C0 and gamma 10.
    const double expected = (100 + 300 * 10.0 / 90) * std::sqrt(0.5) / 8;
    for (const char* keys : {"position = [-2, 0, 2]", "position = [2, 0, 2], rotate = 180",
                             "position = [0, -2, 2], rotate = 90"}) {
        CHECK(lux_from(luminaire("lopsided", lopsided, "0 0 0", Text(keys) + ", tilt = 35"), 64) ==
              within(1e-3, expected));
    }
}

TEST_CASE("a panel that lies on a ceiling is an extended source nearby") {
    // 1000 cd/m² over a square that is as far away as it is wide.
    const double side = 1 / std::sqrt(5);
    const Text ceiling = object("shape = 'plane', point = [0, 0, 1]", matte(0));
    const Text panel =
        luminaire("lobe", cosine_lobe(1000 * exact_pi), "1 1 0", "position = [0, 0, 1]");
    CHECK(lux_from(ceiling + panel, 256) == within(2e-3, 4000 * side * std::atan(side)));
}

TEST_CASE("a camera sees the intensity over the area shown") {
    const Text view = camera("position = [10, 0, -10], look_at = [0, 0, 0], fov = 0.1", {4, 4});
    const auto luminance = [&](const Text& sizes) {
        return mean_luminance(
            rendered(view + luminaire("lopsided", lopsided, sizes, "position = [0, 0, 0]"), {64}));
    };
    CHECK(luminance("0.2 0.4 0") == within(2e-3, 250 / (0.08 * std::sqrt(0.5))));
    CHECK(luminance("0.2 0.4 0.1") == within(2e-3, 250 / (0.1 * std::sqrt(0.5))));
    CHECK(luminance("-0.2 -0.2 -0.2") == within(2e-3, 250 / (0.01 * exact_pi)));
}

TEST_CASE("light paths from a luminaire change only the noise") {
    const Text room =
        camera("position = [0.1, -0.9, 0.7], look_at = [0, 0.2, 0.2], fov = 60", {12, 12}) +
        object("shape = 'box', min = [-1, -1, 0], max = [1, 1, 1.5]") +
        object("shape = 'sphere', center = [0.1, 0.1, 0.4], radius = 0.3", "type = 'glass'");
    const IesSample spot{.counts_and_type = "4 2 1",
                         .table = "0 30 60 150\n0 180\n900 700 90 20 900 200 40 0"};
    for (const Text sizes : {"0.5 0.6 0.2", "-0.5 -0.5 0.2"}) {
        CAPTURE(sizes);
        const Text scene =
            room +
            luminaire("spot", spot, sizes, "position = [-0.5, -0.5, 1.15], tilt = 20, rotate = 45");
        const Trials with(scene, 48);
        const Trials without(scene, 96, Paths::from_camera);
        CHECK(2 * with.rays() > 1.1 * without.rays());
        check_same_picture(with, without, 0.01);
    }
}

TEST_CASE("a point luminaire's caustic in a mirror is the light of its image") {
    const Text floor =
        looking_down(0.2, 0.5) + bounce_limit(2) + object("shape = 'disc', radius = 0.9", matte(1));
    const Text mirror =
        object("shape = 'rectangle', corner = [1, -1, 0.1], edges = [[0, 2, 0], [0, 0, 2]]",
               "type = 'mirror', reflectance = 1");
    const Text lamp = luminaire("lopsided", lopsided, "0 0 0", "position = [0.5, 0, 1]");
    // Turned, it is the image with y reversed, which leaves the floor's mean as it is.
    const Text image =
        luminaire("lopsided", lopsided, "0 0 0", "position = [1.5, 0, 1], turn = 180");
    check_agreement(Trials(floor + mirror + lamp, 1024).luminance(),
                    Trials(floor + lamp + image, 16).luminance(), 3e-3);
}

}  // namespace balmer::test
