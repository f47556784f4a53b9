#include "balmer/study/report.hpp"

#include <cmath>
#include <functional>
#include <numeric>

#include <doctest/doctest.h>

#include "scratch.hpp"

namespace {

using balmer::test::contains;
namespace model = balmer::model;
namespace study = balmer::study;
using balmer::Vec3d;

/// Over a floor of 4 by 2 m, at the centres of so many cells.
model::Sensor floor_sensor(int columns, int rows) {
    model::Sensor sensor{.name = "floor",
                         .grid = {{{0, 0, 0}, {{{4, 0, 0}, {0, 2, 0}}}, {columns, rows}}}};
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            sensor.points.push_back(
                {{4 * (x + 0.5) / columns, 2 * (y + 0.5) / rows, 0}, {0, 0, 1}});
        }
    }
    return sensor;
}

study::Results results_for(const model::Sensor& sensor, const std::function<double(Vec3d)>& lux) {
    study::Column column{"lux", "Illuminance", "lx"};
    for (const model::SensorPoint& point : sensor.points)
        column.values.push_back(lux(point.position));
    const auto [least, most] = std::ranges::minmax(column.values);
    const double mean =
        std::reduce(column.values.begin(), column.values.end()) / column.values.size();
    column.statistics = {mean, mean, least, most, least / mean};
    return {.title = "Study", .up = {0, 0, 1}, .sensors = {{sensor, {column}}}};
}

model::Luminaire two_luminaires(const std::string& name) {
    return {.name = name,
            .photometry = std::make_shared<model::Photometry>(model::Photometry{
                name, name, name, name, name, {0, 360}, {0, 180}, {100, 100, 100, 100}}),
            .emission = {model::BlackbodySpectrum{3000}, model::Unit::lumens, 1200},
            .world_from_luminaire = {{}, {}}};
}

double ramp(Vec3d point) { return 100 * point.x + 1000 * point.y; }

/// The page's table of values, as its cells with a space after each.
std::string value_cells(const study::Results& results) {
    const std::string page = study::report_page(results, {});
    std::string cells;
    const std::size_t start = page.find("<table class=values>");
    for (std::size_t at = page.find("<td", start); at < page.find("</table>", start);
         at = page.find("<td", at)) {
        at = page.find('>', at) + 1;
        cells += page.substr(at, page.find('<', at) - at) + ' ';
    }
    return cells;
}

}  // namespace

TEST_CASE("a plan has x to the right and y up, however its grid was given") {
    const std::string expected = "1550 1650 1750 1850 550 650 750 850 ";
    model::Sensor sensor = floor_sensor(4, 2);
    CHECK(value_cells(results_for(sensor, ramp)) == expected);

    sensor.grid = {{4, 2, 0}, {{{0, -2, 0}, {-4, 0, 0}}}, {2, 4}};
    std::ranges::reverse(sensor.points);
    CHECK(value_cells(results_for(sensor, ramp)) == expected);
}

TEST_CASE("listed points that lie on a grid are drawn as one, holes and all") {
    model::Sensor sensor = floor_sensor(4, 4);
    sensor.grid.reset();
    sensor.points.pop_back();
    CHECK(value_cells(results_for(sensor, ramp)).starts_with("1800 1900 2000  1300 "));

    sensor.points[5].position.x += 0.37;
    const std::string page = study::report_page(results_for(sensor, ramp), {});
    CHECK(contains(page, "1.87, 0.75, 0"));
    // After an unquoted value the slash does not close a shape, and the rest of the plan is lost.
    for (std::size_t at = page.find("/>"); at != page.npos; at = page.find("/>", at + 1))
        CHECK(page[at - 1] == '"');
}

TEST_CASE("a narrow miss is not rounded up to its target") {
    study::Results results = results_for(floor_sensor(2, 2), [](Vec3d) { return 499.7; });
    results.sensors[0].verdicts = {{{"lux", model::Statistic::mean, 500}, 499.7, false},
                                   {{"lux", model::Statistic::uniformity, 0.6}, 1, true}};
    results.method = {.noise = 0.005, .noise_reached = 0.02};
    const std::string page = study::report_page(results, {});
    CHECK(contains(page, "1 of 2 targets not met"));
    CHECK(contains(page, "<b>499.7\u00A0lx</b> †"));
    CHECK(contains(page, "up to 2%, short of the 0.5%"));
}

TEST_CASE("names stay text") {
    const std::string name = "<script>'\"&{}";
    model::Sensor sensor = floor_sensor(3, 3);
    sensor.name = name;
    study::Results results = results_for(sensor, ramp);
    results.title = results.sensors[0].columns[0].label = name;
    results.input_files = {name};
    results.warnings = {name};
    model::Scene scene{.materials = {{name, model::Diffuse{}}}};
    scene.objects.push_back({.material = {0}});
    scene.luminaires.push_back(two_luminaires(name));
    const std::string page = study::report_page(results, scene);
    CHECK_FALSE(contains(page, "<script"));
    CHECK(contains(page, "<h1>&#60;script&#62;&#39;&#34;&#38;{}</h1>"));
    CHECK(contains(page, "2400\u00A0lm"));
    CHECK(contains(page, "3000 K, Ra 100"));
}

TEST_CASE("only the materials that something is made of are listed") {
    model::Scene scene{.materials = {{"replaced", model::Diffuse{}},
                                     {"switched off", model::Emissive{}},
                                     {"wool", model::Diffuse{}},
                                     {"carpet", model::Mix{{2}, {2}, model::constant_input(0.5)}}}};
    scene.objects.push_back({.material = {3}});
    const std::string page = study::report_page(results_for(floor_sensor(3, 3), ramp), scene);
    CHECK(contains(page, "carpet"));
    CHECK(contains(page, "wool"));
    CHECK_FALSE(contains(page, "replaced"));
    CHECK_FALSE(contains(page, "switched off"));
}

TEST_CASE("darkness has a plan, and 100,000 noisy points a page of modest size") {
    const std::string dark =
        study::report_page(results_for(floor_sensor(3, 1), [](Vec3d) { return 0.0; }), {});
    CHECK(contains(dark, "Plan of Illuminance"));
    CHECK_FALSE(contains(dark, "\"nan"));
    CHECK_FALSE(contains(dark, "-nan"));

    const auto noise = [](Vec3d p) { return 500 + 400 * std::sin(1e6 * p.x * p.y); };
    CHECK(study::report_page(results_for(floor_sensor(400, 250), noise), {}).size() < 600'000);
}

TEST_CASE("an assumed spectrum is not passed off as the product's") {
    study::Results results = results_for(floor_sensor(2, 2), ramp);
    results.warnings = {"no spectrum"};
    model::Scene scene{.luminaires = {two_luminaires("panel")}};
    scene.luminaires[0].spectrum_is_assumed = true;
    const std::string page = study::report_page(results, scene);
    CHECK(contains(page, "D65 assumed"));
    CHECK(contains(page, "Read the 1 warning"));
    CHECK_FALSE(contains(page, "Ra 100"));
}
