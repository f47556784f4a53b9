// The illuminance under each kind of light, against closed forms.

#include "rendering.hpp"

namespace balmer::test {
namespace {

/// Lambert's formula for a polygon of unit luminance.
double polygon_lux(const std::vector<Vec3d>& corners) {
    double total = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3d a = normalize(corners[i]);
        const Vec3d b = normalize(corners[(i + 1) % corners.size()]);
        total += std::acos(dot(a, b)) * normalize(cross(a, b)).z;
    }
    return std::abs(total) / 2;
}

/// Of a disc of unit luminance on the axis, or of anything with the same outline.
double disc_lux(double radius, double height) {
    return exact_pi * square(radius) / (square(radius) + square(height));
}

double sphere_lux(Vec3d centre, double radius) {
    return exact_pi * square(radius) * centre.z / std::pow(length(centre), 3);
}

struct Lamp {
    Text shape;
    /// At unit luminance.
    double lux = 0;
    double area = 0;
};

std::vector<Lamp> still_lamps() {
    const double spheroid_area = 2 * exact_pi * (1 + 0.36 / 0.8 * std::atanh(0.8));
    const Text cylinder = "shape = 'cylinder', from = [0, 0, 1], to = [0, 0, 3], radius = 1";
    return {
        {"shape = 'mesh', vertices = [[0, 0, 1], [0, 2, 1], [3, 0, 1]], faces = [[0, 1, 2]]",
         polygon_lux({{0, 0, 1}, {0, 2, 1}, {3, 0, 1}}), 3},
        {"shape = 'rectangle', corner = [-1, -1, 1], edges = [[0, 2, 0], [4, 0, 3]]",
         polygon_lux({{-1, -1, 1}, {-1, 1, 1}, {3, 1, 4}, {3, -1, 4}}), 10},
        {"shape = 'box', min = [-1, -1, 2], max = [1, 2, 3], scale = [-1, 1, 1]",
         polygon_lux({{-1, -1, 2}, {-1, 2, 2}, {1, 2, 2}, {1, -1, 2}}), 22},
        {"shape = 'disc', center = [0, 0, 2], normal = [0, 0, -1], radius = 1.5", disc_lux(1.5, 2),
         2.25 * exact_pi},
        {"shape = 'disc', center = [0, 0, 2], radius = 2, inner_radius = 1, flip = true",
         disc_lux(2, 2) - disc_lux(1, 2), 3 * exact_pi},
        {"shape = 'sphere', center = [1, 2, 3], radius = 2", sphere_lux({1, 2, 3}, 2),
         16 * exact_pi},
        {"shape = 'sphere', center = [300, 0, 400], radius = 0.01", sphere_lux({300, 0, 400}, 0.01),
         4e-4 * exact_pi},
        // The cone that touches a spheroid has tan² = a² / (d² - c²).
        {"shape = 'sphere', center = [0, 0, 2], radius = 1, scale = [1, 1, 0.6]",
         disc_lux(1, std::sqrt(4 - 0.36)), spheroid_area},
        {cylinder, disc_lux(1, 1), 6 * exact_pi},
        {cylinder + ", caps = false, flip = true", disc_lux(1, 1) - disc_lux(1, 3), 4 * exact_pi},
    };
}

/// Each passes along x at a height of 2, and the formulas are means over that path.
std::vector<Lamp> moving_lamps() {
    double square_lux = 0;
    constexpr int steps = 1000;
    for (int i = 0; i < steps; ++i) {
        const double x = 3 * (i + 0.5) / steps;
        square_lux += polygon_lux({{x, 0, 2}, {x + 1, 0, 2}, {x + 1, 1, 2}, {x, 1, 2}}) / steps;
    }
    const Text move = "move = [3, 0, 0], ";
    const Text ball = "shape = 'sphere', center = [0, 0, 2], radius = 0.5";
    const double ball_lux = exact_pi * 0.25 / (2 * std::sqrt(13));
    return {{move + ball, ball_lux, exact_pi},
            {move + ball + ", spin = 200", ball_lux, exact_pi},
            {move + "shape = 'rectangle', corner = [0, 0, 2], edges = [[0, 1, 0], [1, 0, 0]]",
             square_lux, 1}};
}

/// At 555 nm the observer's y is 1, and a joule is 4.6394 µmol of photons. Its area is 106.857 nm.
constexpr std::array ways_to_say_683_lumens{
    "lumens = 683", "spectrum = { lines = [[555, 1]] }, watts = 1",
    "spectrum = { lines = [[555, 1]] }, ppf = 4.6394",
    "spectrum = { table = [[200, 1], [1268.57, 1]] }, watts = 10"};

}  // namespace

TEST_CASE("each emissive shape gives the illuminance of its luminance, and of its lumens") {
    for (const std::vector<Lamp>& lamps : {still_lamps(), moving_lamps()}) {
        for (const Lamp& lamp : lamps) {
            CAPTURE(lamp.shape);
            CHECK(lux_from(emitter(lamp.shape, "luminance = 5"), 4096) ==
                  within(0.003, 5 * lamp.lux));
            CHECK(lux_from(emitter(lamp.shape, "lumens = 100"), 4096) ==
                  within(0.003, 100 / (exact_pi * lamp.area) * lamp.lux));
        }
    }
}

TEST_CASE("an emitter shines on the side that it faces, or shares its lumens between both") {
    const Text upwards = "shape = 'disc', center = [0, 0, 1], radius = 1";
    CHECK(lux_from(emitter(upwards)) == 0);
    CHECK(lux_from(emitter(upwards, "two_sided = true, luminance = 1")) ==
          within(0.002, disc_lux(1, 1)));
    CHECK(lux_from(emitter(upwards, "two_sided = true, lumens = 1")) ==
          within(0.002, disc_lux(1, 1) / (2 * square(exact_pi))));
}

TEST_CASE("a pattern multiplies an emitter's light") {
    const Text shape = "shape = 'rectangle', corner = [0, 0, 1], edges = [[0, 2, 0], [1, 0, 0]]";
    const Text halves = "luminance = 1, pattern = { checker = [1, 0.25], tiles = [2, 1] }";
    CHECK(lux_from(emitter(shape, halves)) ==
          within(0.003, polygon_lux({{0, 0, 1}, {0, 1, 1}, {1, 1, 1}, {1, 0, 1}}) +
                            polygon_lux({{0, 1, 1}, {0, 2, 1}, {1, 2, 1}, {1, 1, 1}}) / 4));
}

TEST_CASE("each instance of an emitter gives its lumens in full, however it is placed") {
    const Text scene = R"(
        [[groups.lamp.objects]]
        shape = "sphere"
        center = [1, 0, 0]
        radius = 0.25
        material = { type = "emissive", lumens = 100 }
        [[instances]]
        group = "lamp"
        translate = [0, 0, 2]
        [[instances]]
        group = "lamp"
        scale = 2
        rotate = 90
        translate = [-1, 1, 3]
    )";
    CHECK(lux_from(scene) ==
          within(0.002, 100 / (4 * square(exact_pi)) *
                            (sphere_lux({1, 0, 2}, 1) + sphere_lux({-1, 3, 3}, 1))));
}

TEST_CASE("watts, lumens and ppf agree, for points, spots and surfaces") {
    // A cone of 120° is a quarter of the sphere.
    const Text spot = "type = 'spot', direction = [0, 0, -1], angle = 120, softness = 0, ";
    for (const Text strength : ways_to_say_683_lumens) {
        CAPTURE(strength);
        const double bare = 683 / (4 * exact_pi) * 4 / 125;
        const Text placed = "position = [3, 0, 4], " + strength;
        CHECK(lux_from(light("type = 'point', " + placed), 64) == within(0.001, bare));
        CHECK(lux_from(light(spot + placed), 64) == within(0.001, 4 * bare));
        CHECK(lux_from(emitter("shape = 'sphere', center = [3, 0, 4], radius = 1", strength)) ==
              within(0.001, bare));
    }
}

TEST_CASE("candela fall off with the square of the distance, and a spot's end at its cone") {
    CHECK(lux_from(light("type = 'point', position = [0, 3, 4], candela = 125"), 64) ==
          within(0.001, 4));
    const auto off_axis = [](double degrees) {
        const Text aim = fmt::format("direction = [{}, 0, -1], ", std::tan(radians(degrees)));
        return lux_from(
            light(aim +
                  "type = 'spot', position = [0, 0, 2], candela = 4, angle = 80, softness = 0.5"),
            64);
    };
    CHECK(off_axis(0) == within(0.001, 1));
    CHECK(off_axis(19.9) == within(0.001, 1));
    CHECK(off_axis(25) < 0.99);
    CHECK(off_axis(39) > 0);
    CHECK(off_axis(40.1) == 0);
}

TEST_CASE("a soft spot puts all its lumens on a floor") {
    const Text down = "position = [0, 0, 1], look_at = [0, 0, 0], ";
    const Text scene =
        camera(down + "type = 'orthographic', height = 2, up = [0, 1, 0]", {16, 16}) +
        object("shape = 'disc', radius = 5", matte(1)) +
        light(down + "type = 'spot', angle = 88, softness = 0.7, lumens = 50");
    CHECK(mean_luminance(rendered(scene)) * exact_pi * 4 == within(0.001, 50));
}

TEST_CASE("a distant light gives its lux times the cosine, whatever its diameter") {
    const Text sun = "type = 'distant', direction = [3, 0, -4], lux = 1000, diameter = ";
    for (const Text diameter : {"0", "0.001", "0.01", "0.53", "60"}) {
        CAPTURE(diameter);
        CHECK(lux_from(light(sun + diameter)) == within(0.002, 800));
    }
    CHECK(lux_from(light("type = 'distant', direction = [3, 0, 4], lux = 1000"), 16) == 0);
}

TEST_CASE("uniform and gradient skies, by luminance and by lux") {
    CHECK(lux_from(light("type = 'uniform', luminance = 10")) == within(0.001, 10 * exact_pi));
    CHECK(lux_from(light("type = 'uniform', spectrum = 'F11', lux = 10")) == within(0.001, 10));
    CHECK(lux_from(
              light("type = 'gradient', zenith = 1, horizon = 0.25, nadir = 9, luminance = 8")) ==
          within(0.001, 8 * exact_pi * (0.25 + 0.75 * 2 / 3)));
    CHECK(lux_from(light("type = 'gradient', lux = 700")) == within(0.001, 700));
}

TEST_CASE("a sky from a picture, with a sun of one texel") {
    constexpr Vec2i size{64, 32};
    write_texels("sun.exr", size,
                 [](int x, int y) { return Vec3f{1, 1, 1} * (x == 20 && y == 6 ? 2001 : 1); });
    // Blending spreads the sun as a tent, over which sin 2θ has a mean of sinc²(step) of itself.
    const double step = exact_pi / size.y;
    const double sun = 2000 * square(step) * std::sin(2 * 6.5 * step) / 2;
    const double lux = exact_pi + sun * square(std::sin(step) / step);
    const Text sky = "type = 'image', file = 'sun.exr', ";
    CHECK(lux_from(light(sky + "luminance = 3"), 4096) == within(0.003, 3 * lux));
    CHECK(lux_from(light(sky + "rotate = 77"), 4096) == within(0.003, lux));
    CHECK(lux_from(light(sky + "rotate = [180, 0, 0]"), 4096) == within(0.003, exact_pi));
    write_texels("sun.exr", size * 8, [](int x, int y) {
        return Vec3f{1, 0.5F, 0.2F} * (x == 99 && y == 50 ? 1e5F : 1);
    });
    CHECK(lux_from(light(sky + "lux = 500"), 4096) == within(0.003, 500));
}

TEST_CASE("an equal-area sky") {
    // The picture's middle quarter is lit. The map's ring of radius r has the cosine 1 - r², and
    // beyond r = 1/2 a share 1/r - 1 of it lies in that quarter.
    write_texels("square.exr", {64, 64}, [](int x, int y) {
        return Vec3f{1, 1, 1} * (std::min(x, y) >= 16 && std::max(x, y) < 48 ? 10 : 0);
    });
    const double lux = 10 * 4 * exact_pi * (7 / 64.0 + 13 / 192.0);
    const Text sky = "type = 'image', file = 'square.exr', layout = 'equal-area'";
    CHECK(lux_from(light(sky), 4096) == within(0.003, lux));
    CHECK(lux_from(light(sky + ", lux = 500"), 4096) == within(0.003, 500));
}

TEST_CASE("a sky's lux holds for a small picture, and for a tilted one") {
    const Text sky = "type = 'image', file = 'bands.exr', lux = 500";
    for (const int rows : {4, 16, 128, 1}) {
        CAPTURE(rows);
        write_texels("bands.exr", {2 * rows, rows},
                     [&](int, int y) { return Vec3f{1, 1, 1} * (rows - y); });
        CHECK(lux_from(light(sky)) == within(0.003, 500));
        CHECK(lux_from(light(sky + ", rotate = [60, 0, 0]")) == within(0.003, 500));
    }
}

TEST_CASE("lights of all kinds add up, and a black disc shades what lies behind it") {
    const Text sources =
        light("type = 'point', position = [0, 4, 3], candela = 125") +
        light("type = 'point', position = [0, 0, 3], candela = 100") +
        light("type = 'distant', direction = [4, 0, -3], lux = 5, diameter = 5") +
        light("type = 'uniform', spectrum = 'A', luminance = 2") +
        emitter("shape = 'sphere', center = [0, -4, 3], radius = 0.5", "luminance = 52") +
        object("shape = 'disc', center = [0, 0, 1], radius = 0.5", matte(0));
    const double sky = 2 * (exact_pi - disc_lux(0.5, 1));
    CHECK(lux_from(sources, 4096) == within(0.003, 3 + 3 + sky + 50 * sphere_lux({0, -4, 3}, 0.5)));
}

TEST_CASE("a light may lie exactly on a ceiling") {
    const Text ceiling = object("shape = 'box', min = [-5, -5, 2.7], max = [5, 5, 3]", matte(0));
    CHECK(lux_from(ceiling + light("type = 'point', position = [0, 0, 2.7], candela = 7.29"), 64) ==
          within(0.001, 1));
}

}  // namespace balmer::test
