#include "looking.hpp"

namespace balmer::test {
namespace {

/// Any 64 samples in a row take every wavelength.
constexpr std::uint32_t all_wavelengths = 64;

const Text downwards = looking_down(0.5, 1e-4, 1);
const Text white_floor = downwards + object("shape = 'plane'", "type = 'diffuse', reflectance = 1");

double luminance_of(const Text& scene, const quick::Recursion& recursion = {}) {
    return mean_luminance(
        whitted(scene_of(scene), {.samples_per_pixel = all_wavelengths, .recursion = recursion}));
}

double lux_under(const Text& things) { return exact_pi * luminance_of(white_floor + things); }

}  // namespace

TEST_CASE("whitted lights a matte floor in real units") {
    CHECK(lux_under(light("type = 'point', position = [3, 0, 4], candela = 100")) ==
          within(2e-3, 100 * 0.8 / 25));
    CHECK(lux_under(light("type = 'distant', direction = [0, 3, -4], lux = 10")) ==
          within(2e-3, 8));
    CHECK(lux_under(light("type = 'uniform', luminance = 2")) == within(5e-3, 2 * exact_pi));
    CHECK(lux_under(emitter("shape = 'sphere', center = [0, 0, 20], radius = 1")) ==
          within(2e-3, exact_pi / 400));
    CHECK(lux_under(emitter(
              "shape = 'rectangle', corner = [-0.5, -0.5, 20], edges = [[0, 1, 0], [1, 0, 0]]")) ==
          within(2e-3, 1.0 / 400));
}

TEST_CASE("one sample has nearly the colour of the light") {
    const Vec3d white =
        mean_rgb(whitted(scene_of(downwards + light("type = 'uniform', luminance = 1"))));
    for (int channel = 0; channel < 3; ++channel) CHECK(white[channel] == within(0.01, 1));
}

TEST_CASE("any number of lights add up") {
    for (const int count : {40, 500}) {
        Text lights;
        for (int i = 0; i < count; ++i) {
            lights += light(fmt::format("type = 'point', position = [{}, {}, 4], candela = 1",
                                        3 * std::cos(i), 3 * std::sin(i)));
        }
        CHECK(lux_under(lights) == within(0.02, count * 0.8 / 25));
    }
}

TEST_CASE("shadows are hard, and go through holes and glass") {
    const Text lamp = light("type = 'point', position = [0, 0, 2], candela = 4");
    const auto card = [](double edge, const Text& keys = "") {
        return fmt::format(
            "shape = 'rectangle', corner = [{}, -0.01, 1], edges = [[0.02, 0, 0], [0, 0.02, 0]]{}",
            edge, keys);
    };
    CHECK(lux_under(lamp + object(card(0.001), matte(0))) == within(2e-3, 1));
    CHECK(lux_under(lamp + object(card(-0.001), matte(0))) == 0);
    CHECK(lux_under(lamp + object(card(-0.01, ", visible = { shadow = false }"), matte(0))) ==
          within(2e-3, 1));
    CHECK(lux_under(lamp + object(card(-0.01), matte(0) + ", opacity = 0.25")) ==
          within(2e-3, 0.75));
    CHECK(
        lux_under(lamp + object("shape = 'box', min = [-0.01, -0.01, 1], max = [0.01, 0.01, 1.01]",
                                "type = 'glass'")) == within(2e-3, 0.96 * 0.96));
}

TEST_CASE("the highlight is Blinn's, normalised") {
    const double half_angle = std::atan2(3, 4) / 2;
    CHECK(
        luminance_of(downwards +
                     object("shape = 'plane'",
                            "type = 'blinn-phong', diffuse = 0.25, specular = 0.5, exponent = 20") +
                     light("type = 'distant', direction = [0, 3, -4], lux = 1")) ==
        within(2e-3, 0.8 * (0.25 / exact_pi +
                            0.5 * 28 / (8 * exact_pi) * std::pow(std::cos(half_angle), 20))));
}

TEST_CASE("a mix of a material with itself keeps the whole highlight") {
    const Text gloss = "{ type = 'blinn-phong', diffuse = 0, specular = 0.5, exponent = 20 }";
    const Text lamp = light("type = 'distant', direction = [0, 0, -1], lux = 1");
    for (const double amount : {0.3, 0.7}) {
        const Text blend =
            fmt::format("type = 'mix', materials = [{0}, {0}], amount = {1}", gloss, amount);
        CHECK(luminance_of(downwards + object("shape = 'plane'", blend) + lamp) ==
              within(2e-3, 0.5 * 28 / (8 * exact_pi)));
    }
}

TEST_CASE("reflection and refraction recurse, and can be switched off") {
    const Text slab = downwards + object("shape = 'box', min = [-1, -1, -0.1], max = [1, 1, 0]",
                                         "type = 'glass'");
    const Text lamp_below = emitter("shape = 'disc', center = [0, 0, -1], radius = 1");
    constexpr double face = 0.04;
    CHECK(luminance_of(slab + lamp_below) == within(1e-3, (1 - face) / (1 + face)));
    CHECK(luminance_of(slab + lamp_below, {.reflects = false}) == within(1e-3, square(1 - face)));
    CHECK(luminance_of(slab + lamp_below, {.refracts = false}) == 0);
    CHECK(luminance_of(slab + lamp_below, {.max_depth = 1}) == 0);

    const Text mirror = downwards +
                        object("shape = 'plane'", "type = 'mirror', reflectance = 0.7") +
                        light("type = 'uniform', luminance = 1");
    CHECK(luminance_of(mirror) == within(1e-3, 0.7));
    CHECK(luminance_of(mirror, {.max_depth = 0}) == 0);
}

TEST_CASE("glass absorbs by Beer's law, in the view and in its shadow") {
    const Text dark_glass = "type = 'glass', absorption = 5";
    const double passed = 0.96 * 0.96 * std::exp(-5 * 0.1);
    CHECK(luminance_of(
              downwards +
                  object("shape = 'box', min = [-1, -1, -0.1], max = [1, 1, 0]", dark_glass) +
                  emitter("shape = 'disc', center = [0, 0, -1], radius = 1"),
              {.reflects = false}) == within(1e-3, passed));
    CHECK(lux_under(light("type = 'point', position = [0, 0, 2], candela = 4") +
                    object("shape = 'box', min = [-0.01, -0.01, 1], max = [0.01, 0.01, 1.1]",
                           dark_glass)) == within(2e-3, passed));
}

TEST_CASE("a refracted ray lands where Snell's law puts it") {
    // At 45° into an index of √2, it goes on at 30°.
    const Text pool =
        camera("position = [-1, 0, 1], look_at = [0, 0, 0], fov = 0.01", {1, 1}) +
        object("shape = 'plane'", fmt::format("type = 'glass', ior = {}", std::numbers::sqrt2));
    const auto coin_at = [](double x) {
        return emitter(fmt::format("shape = 'disc', center = [{}, 0, -1], radius = 0.002", x));
    };
    CHECK(luminance_of(pool + coin_at(std::tan(radians(30)))) > 0.9);
    CHECK(luminance_of(pool + coin_at(1)) == 0);
}

TEST_CASE("ambient light in a closed room follows its walls") {
    // Inside a sphere each bounce adds the last times the reflectance. Four are counted.
    const Text room = downwards +
                      object("shape = 'sphere', center = [0, 0, 1], radius = 1", matte(0.5)) +
                      light("type = 'point', position = [0, 0, 1], candela = 1");
    CHECK(luminance_of(room) == within(2e-3, (1 - std::pow(0.5, 5)) / exact_pi));
}

TEST_CASE("the glints of gems do not make the ambient light jump as the view changes") {
    model::Scene scene = import::read_scene(BALMER_SOURCE_DIR "/scenes/gems.toml");
    const auto floor_at = [&](int half_width) {
        scene.film.resolution = {2 * half_width, 80};
        return whitted(scene).pixels[75 * 2 * half_width + half_width].y;
    };
    const float first = floor_at(60);
    for (const int half_width : {61, 62, 63}) CHECK(floor_at(half_width) == within(0.05, first));
}

}  // namespace balmer::test
