#include "balmer/model/daylight.hpp"

#include "rendering.hpp"

namespace balmer::test {
namespace {

/// What a narrow view sees of a sky.
image::Picture sky_towards(const Text& direction, const Text& keys, const Text& top = "") {
    return rendered(top +
                        camera("position = [0, 0, 0], fov = 0.1, look_at = " + direction, {2, 2}) +
                        light("type = 'sky', " + keys),
                    {.samples = 64});
}

TEST_CASE("a sky and its sun put their lux on a horizontal plane") {
    const Text sky = "type = 'sky', sun_altitude = 30, sun_azimuth = 70, north = 20, ";
    CHECK(lux_from(light(sky + "model = 'overcast', lux = 9000"), 4096) == within(0.002, 9000));
    CHECK(lux_from(light(sky + "model = 'cie', number = 15, lux = 9000, sun_lux = 4000"), 4096) ==
          within(0.003, 11000));
    CHECK(lux_from(light(sky + "model = 'perez', lux = 9000, sun_lux = 40000, sun = false"),
                   4096) == within(0.003, 9000));
    const model::Sky physical = model::physical_sky({}, {{30, 70}});
    CHECK(lux_from(light(sky + "model = 'physical', sun = false"), 4096) ==
          within(0.003, physical.dome.amount));
    CHECK(lux_from(light(sky + "model = 'physical'"), 4096) ==
          within(0.003, physical.dome.amount + physical.sun.amount / 2));
}

TEST_CASE("the ground reflects the dome and the sun") {
    CHECK(mean_luminance(sky_towards("[1, 0, -1]",
                                     "model = 'perez', lux = 9000, sun_lux = 40000, ground = 0.3, "
                                     "sun_altitude = 30, sun_azimuth = 0")) ==
          within(0.002, 0.3 * 29000 / exact_pi));
}

TEST_CASE("the sun's azimuth runs clockwise from north, whichever way is north or up") {
    const Text sky =
        "model = 'cie', number = 5, lux = 0, sun_lux = 1000, sun_altitude = 45, sun_azimuth = 90";
    const double disc = 1000 / (exact_pi * square(radians(model::sun_diameter_degrees / 2)));
    CHECK(mean_luminance(sky_towards("[1, 0, 1]", sky)) == within(0.002, disc));
    CHECK(mean_luminance(sky_towards("[0, -1, 1]", sky + ", north = 90")) == within(0.002, disc));
    CHECK(mean_luminance(sky_towards("[0, 1, 1]", sky + ", north = 90", "up = 'y'\n")) ==
          within(0.002, disc));
}

TEST_CASE("at sunset the physical sky is blue overhead and red towards the sun") {
    const Text sky = "model = 'physical', sun_altitude = 1, sun_azimuth = 270";
    const Vec3d overhead = mean_rgb(sky_towards("[0.1, 0, 1]", sky));
    const Vec3d west = mean_rgb(sky_towards("[-1, 0.1, 0.03]", sky));
    CHECK(overhead.z > 1.2 * overhead.x);
    CHECK(west.x > 3 * west.z);
}

}  // namespace
}  // namespace balmer::test
