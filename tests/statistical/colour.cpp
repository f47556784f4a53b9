#include "rendering.hpp"

namespace balmer::test {
namespace {

// From the CIE's table of the 1931 observer.
constexpr Vec3d observer_at_450{0.3362, 0.038, 1.77211};
constexpr Vec3d observer_at_550{0.43345, 0.99495, 0.00875};
constexpr Vec3d observer_at_589{1.018006, 0.769155, 0.001147};
constexpr Vec3d observer_at_650{0.2835, 0.107, 0};
constexpr Vec3d d65_white{0.95047, 1, 1.08883};

double xy_distance(Vec3d xyz, Vec2d xy) {
    const double total = xyz.x + xyz.y + xyz.z;
    return std::hypot(xyz.x / total - xy.x, xyz.y / total - xy.y);
}

/// A lamp that gives a white meter this radiance, in W/(m² sr).
Text overhead(const Text& spectrum, double radiance) {
    return light(fmt::format("type = 'point', position = [0, 0, 1], spectrum = {}, watts = {}",
                             spectrum, radiance * 4 * square(exact_pi)));
}

Text sky_of(const Text& spectrum, double luminance = 1) {
    return light(
        fmt::format("type = 'uniform', spectrum = {}, luminance = {}", spectrum, luminance));
}

Vec3d xyz_under(const Text& sources, const Text& reflectance = "1") {
    return mean_xyz(rendered(meter(reflectance) + sources, {1024}));
}

constexpr const char* sodium_line = "{ lines = [[589, 1]] }";
constexpr Vec3d sodium_xyz = observer_at_589 * 683;

}  // namespace

TEST_CASE("the CIE's illuminants come out at their published chromaticities") {
    CHECK(xy_distance(xyz_under(sky_of("'D65'")), {0.3127, 0.3290}) < 1e-4);
    CHECK(xy_distance(xyz_under(sky_of("{ rgb = [1, 1, 1] }")), {0.3127, 0.3290}) < 1e-4);
    CHECK(xy_distance(xyz_under(sky_of("'A'")), {0.4476, 0.4074}) < 1e-4);
    CHECK(xy_distance(xyz_under(sky_of("1")), {1 / 3.0, 1 / 3.0}) < 1e-4);
}

TEST_CASE("a line has its exact colour and power in every sample") {
    const image::Picture picture = rendered(meter() + overhead(sodium_line, 1), {1});
    for (const Vec3f pixel : picture.pixels)
        REQUIRE(relative_gap(xyz_of(pixel), sodium_xyz) < 1e-4);
}

TEST_CASE("a line keeps its colour and power beside a continuous lamp, faint or bright") {
    for (const double white : {20.0, 500.0, 5000.0}) {
        CAPTURE(white);
        const Vec3d both = xyz_under(overhead(sodium_line, 1) + sky_of("'D65'", white));
        CHECK(relative_gap(both - d65_white * white, sodium_xyz) < 0.003);
    }
}

TEST_CASE("lines share their watts, even with one that cannot be seen") {
    const Vec3d found = xyz_under(overhead("{ lines = [[254, 4], [450, 1], [650, 3]] }", 8));
    CHECK(relative_gap(found, (observer_at_450 + observer_at_650 * 3) * 683) < 1e-3);
}

TEST_CASE("a line sees the reflectance at its own wavelength") {
    const Text slit = "{ table = [[588, 0], [589, 0.8], [590, 0]] }";
    CHECK(relative_gap(xyz_under(overhead(sodium_line, 1), slit), sodium_xyz * 0.8) < 1e-4);
    CHECK(xyz_under(overhead("{ lines = [[590.5, 1]] }", 1), slit).y == 0);
}

TEST_CASE("a narrow band has nearly the colour and power of a line") {
    CHECK(relative_gap(xyz_under(overhead("{ gaussian = [589, 0.05] }", 1)), sodium_xyz) < 1e-3);
}

TEST_CASE("an RGB reflectance under D65, or an RGB light, gives its RGB back") {
    const Text daylight = light("type = 'distant', direction = [0, 0, -1], lux = 3.14159265");
    for (const Vec3d rgb : {Vec3d{0.8, 0.2, 0.1}, Vec3d{0.05, 0.6, 0.3}, Vec3d{0.1, 0.15, 0.9},
                            Vec3d{0.9, 0.9, 0.02}, Vec3d{0.01, 0.004, 0.002}}) {
        const Text colour = fmt::format("{{ rgb = [{}, {}, {}] }}", rgb.x, rgb.y, rgb.z);
        CAPTURE(colour);
        CHECK(relative_gap(mean_rgb(rendered(meter(colour) + daylight)), rgb) < 1e-3);
        const Text lamp = sky_of(colour, xyz_of(cast<float>(rgb)).y);
        CHECK(relative_gap(mean_rgb(rendered(meter() + lamp)), rgb) < 1e-3);
    }
}

TEST_CASE("an exposure scales the pixels, and says so") {
    const image::Picture picture =
        rendered(camera("position = [0, 0, 0], look_at = [0, 1, 0]", {4, 4}, "exposure = -3") +
                 sky_of("1", 4));
    CHECK(mean_luminance(picture) == within(0.001, 0.5));
    CHECK(picture.white_luminance.value_or(0) == 8);
}

TEST_CASE("a wedge bends each of a sun's lines to Snell's angle") {
    // The camera looks along y through a face square to it, then one turned 30° towards x.
    constexpr double apex = radians(30);
    constexpr double sun = radians(-30);
    const Text glass = "type = 'glass', ior = { table = [[400, 1.8], [700, 1.65]] }";
    const Text wedge =
        object("shape = 'disc', center = [0, 1, 0], normal = [0, -1, 0], radius = 1", glass) +
        object("shape = 'disc', center = [0, 2, 0], normal = [1, 1.7320508, 0], radius = 1",
               glass) +
        light(
            "type = 'distant', direction = [1, -1.7320508, 0], diameter = 0.6, lux = 1, "
            "spectrum = { lines = [[450, 1], [550, 1], [650, 1]] }") +
        bounce_limit(2);
    constexpr double pixels_per_unit = 1000;
    const Text view = fmt::format("position = [0, 0, 0], look_at = [0, 1, 0], fov = {}",
                                  2 * std::atan(8 / pixels_per_unit) / radians(1));
    for (const auto& [index, colour] :
         {std::pair{1.775, observer_at_450}, {1.725, observer_at_550}, {1.675, observer_at_650}}) {
        const double angle =
            std::asin(index * std::sin(apex + std::asin(std::sin(sun - apex) / index)));
        const double column = 50 + std::tan(angle) * pixels_per_unit;
        const Text crop =
            fmt::format("crop = [[{}, 0], [{}, 1]]", (column - 8) / 100, (column + 8) / 100);
        const image::Picture spot = rendered(camera(view, {100, 16}, crop) + wedge, {1024});
        CHECK(std::abs(moments_of(spot).centre.x - column) < 0.05);
        CHECK(relative_gap(normalize(mean_xyz(spot)), normalize(colour)) < 1e-4);
    }
}

}  // namespace balmer::test
