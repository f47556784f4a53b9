// Wide cameras, projectors and white balance. Each looks along y, with x to the right and z up.

#include "estimate.hpp"

namespace balmer::test {
namespace {

const Text facing_y = "position = [0, 0, 0], look_at = [0, 1, 0], ";

/// A disc in the sky, 10 degrees wide, of 1 cd/m².
Text disc_towards(Vec3d direction) {
    return light(fmt::format("type = 'distant', diameter = 10, direction = {}, lux = {}",
                             triple(-direction), exact_pi * square(std::sin(radians(5.0)))));
}

void check_centre(const Text& scene, Vec2d expected, double tolerance) {
    const Vec2d centre = moments_of(rendered(scene, {64})).centre;
    INFO("found ", centre.x, ", ", centre.y, "; expected ", expected.x, ", ", expected.y);
    CHECK(std::hypot(centre.x - expected.x, centre.y - expected.y) < tolerance);
}

}  // namespace

TEST_CASE("a fisheye's distance from the centre is the angle from the axis") {
    for (const double degrees : {0.0, 40.0, 110.0}) {
        const double angle = radians(degrees);
        const Vec3d direction{0.6 * std::sin(angle), std::cos(angle), 0.8 * std::sin(angle)};
        // The disc's image bends round the centre, which moves its centroid by up to 0.03 pixels.
        check_centre(
            camera(facing_y + "type = 'fisheye', fov = 240", {80, 60}) + disc_towards(direction),
            Vec2d{40, 30} + Vec2d{0.6, -0.8} * (degrees / 4), 0.06);
    }
}

TEST_CASE("a fisheye's picture is a circle unless it fills the frame") {
    const Text sky = light("type = 'uniform', luminance = 1");
    check_agreement(Trials(camera(facing_y + "type = 'fisheye'", {16, 8}) + sky, 16).luminance(),
                    {exact_pi / 8}, 0.002);
    check_agreement(
        Trials(camera(facing_y + "type = 'fisheye', fov = 120, fills_frame = true", {16, 8}) + sky,
               16)
            .luminance(),
        {1}, 0.002);
}

TEST_CASE("a panorama's columns are longitudes and its rows latitudes") {
    for (const Vec2d degrees : {Vec2d{0, 0}, {70, 30}, {-150, -20}}) {
        const double level = std::cos(radians(degrees.y));
        const Vec3d direction{level * std::sin(radians(degrees.x)),
                              level * std::cos(radians(degrees.x)), std::sin(radians(degrees.y))};
        check_centre(camera(facing_y + "type = 'panorama'", {90, 45}) + disc_towards(direction),
                     {45 + degrees.x / 4, 22.5 - degrees.y / 4}, 0.04);
    }
}

TEST_CASE("an equal-area panorama gives a disc the same share wherever it is") {
    for (const Vec3d direction : {Vec3d{0, 0, 1}, {1, 2, 0.5}, {-1, -1, -3}}) {
        const Text scene = camera(facing_y + "type = 'panorama', layout = 'equal-area'", {32, 32}) +
                           disc_towards(direction);
        check_agreement(Trials(scene, 64).luminance(), {square(std::sin(radians(2.5)))}, 0.01);
    }
}

TEST_CASE("chromatic aberration shrinks each line's picture by its own share") {
    for (const double nm : {450.0, 580.0, 660.0}) {
        CAPTURE(nm);
        const Text scene = camera(facing_y + "fov = 90, chromatic_aberration = 0.2", {32, 32}) +
                           emitter(
                               "shape = 'rectangle', corner = [0.375, 1, 0.125], edges = [[0.25, "
                               "0, 0], [0, 0, 0.25]]",
                               "luminance = 1, " + line_at(nm));
        const double zoom = 1 + 0.2 * (nm - 580) / 200;
        check_centre(scene, {16 + 8 / zoom, 16 - 4 / zoom}, 0.05);
        check_agreement(Trials(scene, 16).luminance(), {1 / (64 * square(zoom))}, 0.003);
    }
}

TEST_CASE("a projector throws its picture upright, with the flux that it is given") {
    write_texels("corner.exr", {32, 16}, [](int x, int y) {
        return x >= 4 && x < 8 && y >= 2 && y < 6 ? Vec3f{0.9F, 0.5F, 0.2F} : Vec3f{};
    });
    const Text screen = object("shape = 'plane', point = [0, 8, 0], normal = [0, -1, 0]", matte(1));
    const Text projector =
        light(facing_y + "type = 'projector', file = 'corner.exr', fov = 90, lumens = 5");
    const Text scene =
        camera(facing_y + "type = 'orthographic', height = 16", {32, 16}) + screen + projector;
    check_agreement(Trials(scene, 16).luminance(), {5 / (exact_pi * 32 * 16)}, 0.002);
    // The screen is brighter towards its middle, which draws the centroid in.
    check_centre(scene, {6, 4}, 0.3);
}

TEST_CASE("white balance makes a white card neutral under its lamp") {
    for (const Text lamp : {"'A'", "'F11'", "{ blackbody = 2000 }"}) {
        CAPTURE(lamp);
        const Text scene =
            camera(facing_y, {4, 4}, "white_balance = " + lamp) +
            object("shape = 'plane', point = [0, 1, 0], normal = [0, -1, 0]", matte(1)) +
            light("type = 'distant', direction = [0, 1, 0], lux = 1, spectrum = " + lamp);
        const Vec3d rgb = mean_rgb(rendered(scene)) * exact_pi;
        CHECK(max_component(abs(rgb - Vec3d{1, 1, 1})) < 0.002);
    }
}

}  // namespace balmer::test
