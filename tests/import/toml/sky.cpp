#include "balmer/model/daylight.hpp"

#include "loading.hpp"

using namespace balmer;

namespace {

model::Scene scene_with_sky(const std::string& keys,
                            const std::vector<std::string>& overrides = {}) {
    return test::load("lights = [{ type = 'sky', " + keys + " }]", overrides);
}

const std::string sydney_sky =
    "model = 'cie', number = 12, lux = 1, latitude = -33.87, longitude = 151.21, time_zone = 11, ";

}  // namespace

TEST_CASE("a date and a time may be quoted, bare or set from the command line") {
    // The position is pvlib's, as in model/daylight.cpp.
    const auto check = [](const model::Scene& scene) {
        CHECK(test::near(get<model::Sky>(scene.lights.at(0).kind).sun_direction,
                         model::SunPosition{17.208, 107.1}.direction(), 2e-4));
        CHECK(scene.warnings.empty());
    };
    check(scene_with_sky(sydney_sky + "date = 2026-12-21, time = 07:15:00"));
    check(scene_with_sky(sydney_sky + "date = '2026-12-21', time = '7:15'"));
    check(scene_with_sky(sydney_sky + "time = '1:00'",
                         {"lights.0.date=2026-12-21", "lights.0.time=07:15"}));
}

TEST_CASE("the open air's lux is that of the dome and of a sun that has not set") {
    const std::string sky = "model = 'perez', lux = 100, sun_lux = 60, sun_azimuth = 0, ";
    CHECK(model::open_air_lux(scene_with_sky(sky + "sun_altitude = 30")).value_or(0) ==
          doctest::Approx(130));
    const model::Scene night = scene_with_sky(sky + "sun_altitude = -2");
    CHECK(model::open_air_lux(night) == 100);
    CHECK(test::contains(night.warnings.at(0), "2.0° below the horizon"));
    CHECK(!model::open_air_lux(test::load("")));
}
