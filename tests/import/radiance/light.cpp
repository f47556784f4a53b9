#include <numbers>

#include "balmer/model/daylight.hpp"
#include "balmer/study/measure.hpp"

#include "reading.hpp"

namespace balmer::test {
namespace {

constexpr double half_circle = std::numbers::pi;
constexpr const char* domes =
    "\nskyfunc glow blue 0 0 4 1 1 1 0 blue source sky 0 0 4 0 0 1 180"
    "\nskyfunc glow brown 0 0 4 1 1 1 0 brown source ground 0 0 4 0 0 -1 180\n";

std::vector<double> readings(const std::string& text, const std::string& points,
                             std::string_view column = "lux", const Scratch& scratch = {}) {
    const std::array files{scratch.write("scene.rad", text), scratch.write("at.pts", points)};
    const study::Results results = study::measure(import::read_radiance(files), {.noise = 0.002});
    const study::Column* found = results.sensors.at(0).find(column);
    REQUIRE(found != nullptr);
    return found->values;
}

/// What a wide sheet sends up and down, as shares of an even sky's light.
std::vector<double> shares_of(const std::string& material) {
    std::vector<double> lux =
        readings(material +
                     "\nit polygon sheet 0 0 12 -900 -900 0 900 -900 0 900 900 0 -900 900 0"
                     "\nvoid glow white 0 0 4 1 1 1 0 white source sky 0 0 4 0 0 1 180",
                 "0 0 1 0 0 -1\n0 0 -1 0 0 1");
    for (double& each : lux) each /= 179 * half_circle;
    return lux;
}

TEST_CASE("a lamp gives 179 lm/W, by Radiance's weights") {
    const double luminance = 179 * (0.2651 * 90 + 0.6701 * 60 + 0.0648 * 20);
    CHECK(readings("void light it 0 0 3 90 60 20 it sphere s 0 0 4 0 0 2 .1", "0 0 0")[0] ==
          close_to(luminance * half_circle * square(0.1 / 2), 0.006));
}

TEST_CASE("materials share the light out as their definitions say") {
    CHECK(shares_of("void plastic it 0 0 5 .6 .3 .1 0 0")[0] ==
          close_to(0.2651 * 0.6 + 0.6701 * 0.3 + 0.0648 * 0.1, 0.01));
    CHECK(shares_of("void plastic it 0 0 5 .4 .4 .4 .1 .05")[0] == close_to(0.1 + 0.9 * 0.4, 0.01));
    CHECK(shares_of("void metal it 0 0 5 .6 .6 .6 .8 .1")[0] == close_to(0.6, 0.01));
    const std::vector<double> trans = shares_of("void trans it 0 0 7 .8 .8 .8 .01 0 .6 .5");
    CHECK(trans[0] == close_to(0.01 + 0.8 * 0.99 * 0.4, 0.01));
    CHECK(trans[1] == close_to(0.8 * 0.99 * 0.6, 0.01));
}

TEST_CASE("glass passes the transmittance that its transmissivity was worked out from") {
    // The second is more than clear glass passes.
    for (const auto& [transmissivity, transmittance] :
         {std::pair{".708456", 0.65}, {"1.0346", 0.95}}) {
        const std::string each = std::string(" ") + transmissivity;
        const double lux = readings("void glass it 0 0 3" + each + each + each +
                                        " it ring pane 0 0 8 0 0 1 0 0 1 0 1\n"
                                        "void light s 0 0 3 1 1 1 s source sun 0 0 4 0 0 1 2",
                                    "0 0 0")[0];
        CHECK(lux ==
              close_to(transmittance * 179 * half_circle * square(std::sin(radians(1))), 0.003));
    }
}

TEST_CASE("gensky and gendaylit give the skies that Radiance 6 writes") {
    const auto sky_of = [](const std::string& text) {
        return get<model::Sky>(read_rad(text + domes).lights.at(0).kind);
    };
    const std::pair<const char*, const char*> twins[] = {
        {"!gensky 6 21 12 +s",
         "void light solar 0 0 3 7.177e6 7.177e6 7.177e6\n"
         "solar source sun 0 0 4 0.038267 -0.247596 0.968107 0.5\n"
         "void brightfunc skyfunc 2 skybr skybright.cal 0\n"
         "7 1 31.59 30.18 1.647 0.038267 -0.247596 0.968107"},
        {"!gendaylit 6 21 12 -W 700 100",
         "void light solar 0 0 3 5.964e6 5.964e6 5.964e6\n"
         "solar source sun 0 0 4 0.038267 -0.247596 0.968107 0.533\n"
         "void brightfunc skyfunc 2 skybright perezlum.cal 0\n"
         "10 28.53 30.28 -1.002334 -0.234942 24.885661 -6.07428 1.493314\n"
         "0.038267 -0.247596 0.968107"}};
    for (const auto& [command, output] : twins) {
        const model::Sky ours = sky_of(command);
        const model::Sky theirs = sky_of(output);
        CHECK(length(ours.sun_direction - theirs.sun_direction) < 1e-5);
        CHECK(ours.sun.amount > 0);
        CHECK(ours.sun.amount == close_to(theirs.sun.amount, 0.002));
        // gendaylit scales its dome by a coarse sum; see docs/daylight.md.
        CHECK(ours.dome.amount == close_to(theirs.dome.amount, 0.015));
    }
}

TEST_CASE("the ground is no part of the light that a daylight factor is taken against") {
    const std::string sky = std::string("!gensky -ang 45 0 -c -B 55.866") + domes;
    CHECK(model::open_air_lux(read_rad(sky)).value_or(0) == close_to(10000, 0.003));
    CHECK(readings(sky, "0 0 0", "daylight_factor")[0] == close_to(100, 0.006));
}

TEST_CASE("ies2rad's lamps give the intensities of their table, and turn with xform") {
    const Scratch scratch;
    scratch.write("lamp.dat", "2\n0 90 2\n0 0 3 0 45 90\n4 3 0\n4 1 0\n");
    scratch.write("lamp.rad",
                  "void brightdata d 5 flatcorr lamp.dat source.cal src_phi4 src_theta 0 1 400\n"
                  "d light it 0 0 3 1 1 1\n"
                  "it polygon lamp.d 0 0 12 -.025 -.025 0 -.025 .025 0 .025 .025 0 .025 -.025 0");
    const std::vector<double> lux =
        readings("!xform -rz 90 -t 0 0 2 lamp.rad", "0 0 0\n0 2 0\n2 0 0", "lux", scratch);
    const double aslant = 179 * std::sqrt(0.5) / 8;
    CHECK(lux[0] == close_to(179 * 4 / 4.0, 0.01));
    CHECK(lux[1] == close_to(3 * aslant, 0.02));
    CHECK(lux[2] == close_to(1 * aslant, 0.02));
    CHECK(read_rad("!xform -a 9 -rz 13 -t 1 0 0 lamp.rad", scratch).luminaires.size() == 1);
}

TEST_CASE("a spotlight shines within its cone only") {
    const std::vector<double> lux =
        readings("void spotlight it 0 0 7 9 9 9 50 0 0 -.001 it ring r 0 0 8 0 0 2 0 0 -1 0 .02",
                 "0 0 0\n1.1 0 0");
    CHECK(lux[0] == close_to(179 * 9 * half_circle * square(0.02 / 2), 0.006));
    CHECK(lux[1] == 0);
}

}  // namespace
}  // namespace balmer::test
