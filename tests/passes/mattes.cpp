#include "balmer/support/error.hpp"

#include "layered.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

const Text clear_view = looking_down(3, 2, 16) + "transparent = true\n";
const Text low_view = looking_down(0.5, 0.1, 4) + object(ground, matte(0.5));
const Text high_sun = light("type = 'distant', direction = [0, 0, -1], lux = 1");

}  // namespace

TEST_CASE("alpha is the share of the sky that is hidden, and multiplies the colour") {
    const image::Picture disc =
        layered(clear_view + object("shape = 'disc', radius = 0.5", matte(0.5)) + white_sky, {});
    CHECK(mean_of(disc.alpha) == within(0.003, exact_pi / 16));
    CHECK(mean_luminance(disc) == within(0.003, 0.5 * mean_of(disc.alpha)));
    CHECK(disc.alpha.front() == 0);
    CHECK(disc.alpha[8 * 16 + 8] == 1);

    const image::Picture pane = layered(
        clear_view + object(card(0, 3), "type = 'pane', transmittance = 0.6") + white_sky, {});
    CHECK(mean_of(pane.alpha) == within(0.005, 0.4));
    CHECK(layered(low_view + white_sky, {}, {1}).alpha.empty());
}

TEST_CASE("a holdout is a hole even to caustics, and still casts its shadow") {
    const Text caustic = object(card(2, 4), "type = 'mirror'") +
                         light("type = 'point', position = [0, 0, 1], candela = 1");
    for (const Text& cover :
         {object(ground + ", holdout = true"),
          object(ground) + object(card(0.2, 2) + ", holdout = true", "type = 'pane'")}) {
        const image::Picture hole = layered(looking_down(0.5, 1) + cover + caustic, {}, {16});
        CHECK(mean_luminance(hole) == 0);
        CHECK(mean_of(hole.alpha) == 0);
    }
    CHECK(mean_luminance(rendered(low_view + high_sun +
                                  object(card(1, 1) + ", holdout = true", matte(0)))) < 1e-9);
}

TEST_CASE("each kind of ray can be let past an object") {
    const auto floor_under = [](const Text& visible, double reflectance, const Text& lamps) {
        return mean_luminance(
            rendered(low_view + lamps +
                         object(card(1, 2) + ", visible = { " + visible + " }", matte(reflectance)),
                     {.samples = 4096}));
    };
    const Text globe = emitter("shape = 'sphere', center = [0, 0, 4], radius = 2", "luminance = 4");
    CHECK(floor_under("shadow = false", 0, high_sun) == within(0.002, 0.5 / exact_pi));
    CHECK(floor_under("shadow = false", 0, white_sky) == within(0.01, 0.5));
    CHECK(floor_under("shadow = false", 0, globe) == within(0.01, 0.5));
    CHECK(floor_under("diffuse = false", 1, high_sun) == 0);
    // A square as wide as twice its height fills 0.5541 of the view.
    CHECK(floor_under("diffuse = false", 1, white_sky) == within(0.01, 0.5 * (1 - 0.5541)));

    const Text lamp = emitter(card(0.2, 1) + ", flip = true, visible = { camera = false }");
    // And one five times as wide, 0.8842.
    CHECK(mean_luminance(rendered(low_view + lamp)) == within(0.01, 0.5 * 0.8842));
    const Text mirror = looking_down(0.5, 0.1, 4) + object(ground, "type = 'mirror'") + white_sky;
    CHECK(mean_luminance(rendered(
              mirror + object(card(1, 2) + ", visible = { glossy = false }"))) == within(0.002, 1));
}

TEST_CASE("light paths and photons honour visibility as camera paths do") {
    const Text room =
        camera("position = [0, -3, 1.2], look_at = [0, 0, 0.3]", {8, 8}) +
        object(ground, matte(0.7)) + object(card(2.4, 5), matte(0.8)) +
        object("shape = 'sphere', center = [0.4, 0, 0.5], radius = 0.4", "type = 'glass'") +
        object("shape = 'rectangle', corner = [-2, 1, 0], edges = [[4, 0, 0], [0, 0, 1]]",
               "type = 'mirror'") +
        emitter("shape = 'disc', center = [0, 0, 2], radius = 0.3", "luminance = 50") +
        emitter("shape = 'disc', center = [1, 0, 2], radius = 0.4, flip = true", "luminance = 10");
    for (const char* hidden : {"shadow = false, camera = false", "diffuse = false",
                               "glossy = false, transmission = false"}) {
        CAPTURE(hidden);
        const Text keys = fmt::format(", visible = {{ {} }}", hidden);
        const Text scene = room + object(card(2.2, 1) + keys, matte(0.2)) +
                           object(card(1, 1.2) + keys, matte(0.6));
        check_same_picture(Trials(scene, 256), Trials(scene, 512, Paths::from_camera), 0.01);
    }
}

TEST_CASE("a shadow catcher keeps the share of the light that other objects leave it") {
    // The veil covers the left quarter of the view, and its shadow the next.
    const image::Picture picture = layered(
        looking_down(3, 2, 8) + object(ground + ", shadow_catcher = true") +
            object("shape = 'rectangle', corner = [-2, -2, 1], edges = [[1.5, 0, 0], [0, 4, 0]]",
                   "type = 'diffuse', reflectance = 0, opacity = 0.75") +
            light("type = 'distant', direction = [0.5, 0, -1], lux = 1"),
        {});
    const std::vector<float>& ratio = channel(picture, "shadow_catcher.G");
    const std::vector<float>& foreground = channel(picture, "foreground.A");
    CHECK(mean_luminance(picture) == 0);
    CHECK(foreground[0] == within(0.02, 0.75));
    CHECK(foreground[3] == 0);
    CHECK(ratio[3] == within(0.001, 0.25));
    CHECK(picture.alpha[3] == within(0.001, 0.75));
    CHECK(ratio[6] == within(1e-5, 1));
    CHECK(picture.alpha[6] < 1e-5);
}

TEST_CASE("a surface with a glowing pattern casts a shadow on a catcher, and a lamp does not") {
    const auto ratio_beside = [](const Text& keys) {
        const image::Picture picture = layered(
            looking_down(3, 2, 8) + object(ground + ", shadow_catcher = true") +
                object(
                    "shape = 'rectangle', corner = [-2, -2, 1], edges = [[1.5, 0, 0], [0, 4, 0]]",
                    "type = 'emissive', luminance = 1, surface = { type = 'diffuse', reflectance = "
                    "0 }" +
                        keys) +
                light("type = 'distant', direction = [0.5, 0, -1], lux = 1") +
                light("type = 'distant', direction = [-1, 0, -1], lux = 1"),
            {});
        return channel(picture, "shadow_catcher.G")[3];
    };
    const double open = std::sqrt(0.5);
    const double shaded = std::sqrt(0.8);
    CHECK(ratio_beside(", pattern = { checker = [0, 1] }") == within(0.1, open / (open + shaded)));
    CHECK(ratio_beside("") == within(1e-5, 1));
}

TEST_CASE("keys for visibility that make no sense are refused") {
    for (const char* keys : {"holdout = true, shadow_catcher = true", "visible = false",
                             "visible = { shadows = false }", "name = ''"})
        CHECK_THROWS_AS(rendered(low_view + object(ground + ", " + keys)), InputError);
}
