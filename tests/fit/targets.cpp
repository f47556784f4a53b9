#include <numbers>

#include "balmer/study/measure.hpp"

#include "fitting.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// At the two points, a watt of the first lamp gives 683 / (4 pi) lx times 1 and 1/8, and a watt of
/// the second 1/8 and 1. The third is far from both.
constexpr const char* three_lamps = R"(
lights = [
  { type = "point", position = [0, 0, 1], watts = 1, spectrum = { lines = [[555, 1]] } },
  { type = "point", position = [1.7320508, 0, 1], watts = 1, spectrum = { lines = [[555, 1]] } },
  { type = "point", position = [0.8, 0, 4], watts = 1, spectrum = { lines = [[555, 1]] } },
]
[[sensors]]
type = "points"
points = [[0, 0, 0], [1.7320508, 0, 0]]
targets = { lux = { minimum = 500 } }
)";

/// The first lamp is the nearer, and only the second is out of sight.
constexpr const char* lamps_over_a_viewer = R"(
objects = [
  { shape = "disc", center = [0, 0, 1], radius = 0.1, flip = true, material = { type = "emissive", lumens = 30 } },
  { shape = "disc", center = [1.5, 0, 1.5], radius = 0.1, flip = true, material = { type = "emissive", lumens = 30 } },
]
sensors = [
  { type = "points", points = [[0, 0, 0]], targets.lux.minimum = 1000 },
  { type = "points", meter = "glare", points = [[0, 0, 0, -1, 0, 0.9]], targets.dgp.maximum = 0.19 },
]
)";

constexpr double lux_per_watt = 683 / (4 * std::numbers::pi);

fit::SensorFit fit_of(const std::string& text, const std::vector<fit::Request>& requests,
                      fit::Objective objective, const Texts& overrides = {}) {
    const Scratch scratch;
    const fit::Problem problem(import::open_document(scratch.write("scene.toml", text), overrides),
                               requests, fit::Subject::sensors);
    return fit::fit_sensors(problem, {objective, 0.002}, {});
}

}  // namespace

TEST_CASE("the least power is that of a linear programme solved by hand") {
    const fit::SensorFit found = fit_of(three_lamps, {{"lights.*.watts"}}, fit::Objective::power);
    const double each = 500 / (lux_per_watt * 1.125);
    CHECK(found.meets_targets());
    CHECK(found.values[0] == within(0.01, each));
    CHECK(found.values[1] == within(0.01, each));
    CHECK(found.values[2] == 0);
    const fit::Power power = found.power.value_or(fit::Power{});
    CHECK(power.watts == within(0.01, 2 * each));
    CHECK(!power.is_electrical);
}

TEST_CASE("a bound holds, and uniformity makes another lamp take over") {
    const fit::SensorFit found =
        fit_of(three_lamps, {{"lights.*.watts"}, {"lights.0.watts", 0, 2}}, fit::Objective::power,
               {"lights.2.watts=0", "lights.2.position=[0.8, 0, 400]",
                "sensors.0.targets.lux={ mean = 100, uniformity = 0.9 }"});
    CHECK(found.meets_targets());
    CHECK(found.values[0] <= 2);
    CHECK(found.values[0] + found.values[1] == within(0.01, 200 / (lux_per_watt * 1.125)));
    CHECK(found.results.sensors[0].verdicts[1].value >= 0.9);
}

TEST_CASE("a target beyond the bounds is missed, as narrowly as they allow") {
    const fit::SensorFit found =
        fit_of(three_lamps, {{"lights.*.watts", 0, 3}}, fit::Objective::power);
    CHECK(!found.meets_targets());
    CHECK(found.ending == fit::Ending::settled);
    CHECK(found.values == fit::Values{3, 3, 3});
}

TEST_CASE("the least change of a reflectance meets a target through every bounce") {
    const fit::SensorFit found =
        fit_of(lit_sphere, {{"materials.wall.reflectance"}}, fit::Objective::change,
               {"materials.wall.reflectance=0.2", "sensors.0.targets.lux.mean=400"});
    CHECK(found.meets_targets());
    CHECK(found.values[0] == within(0.005, 1 - 1000 / (4 * std::numbers::pi * 400)));
}

TEST_CASE("a lamp is lowered no further than it must be") {
    const fit::SensorFit found =
        fit_of(three_lamps, {{"lights.0.position.2", 0.1}}, fit::Objective::change,
               {"lights.1.watts=0", "lights.2.watts=0", "sensors.0.points=[[0, 0, 0]]"});
    CHECK(found.meets_targets());
    CHECK(found.values[0] == within(0.01, std::sqrt(lux_per_watt / 500)));
}

TEST_CASE("glare that starts far inside its limit still makes a further lamp take over") {
    const fit::SensorFit found =
        fit_of(lamps_over_a_viewer, {{"objects.*.material.lumens"}}, fit::Objective::power);
    CHECK(found.meets_targets());
    CHECK(found.results.sensors[0].verdicts[0].value == within(0.03, 1000));
    CHECK(found.values[1] > found.values[0]);
}

TEST_CASE("targets that are met already change nothing") {
    const fit::SensorFit found = fit_of(three_lamps, {{"lights.*.watts"}}, fit::Objective::change,
                                        {"sensors.0.targets.lux.minimum=10"});
    CHECK(found.values == fit::Values{1, 1, 1});
}

TEST_CASE("the LED mix meets its targets in a study of its own, with other noise") {
    const fit::Problem problem =
        problem_of(example("led-mix"), {"luminaires.*.dimming"}, fit::Subject::sensors);
    const fit::SensorFit found = fit::fit_sensors(problem, {fit::Objective::power, 0.02}, {});
    CHECK(found.power.value_or(fit::Power{}).is_electrical);
    const study::Results check =
        study::measure(problem.document_at(found.values).read(), {.noise = 0.01, .seed = 99});
    for (const study::Verdict& verdict : check.sensors[0].verdicts)
        CHECK_MESSAGE(verdict.passes, verdict.target.quantity, " is ", verdict.value);
}
