// Studies with closed-form answers. The messages are the figures of docs/validation.md.

#include <map>
#include <sstream>

#include "balmer/support/files.hpp"

#include "measuring.hpp"

namespace balmer::test {
namespace {

using Values = std::vector<double>;

std::map<std::string, Values> expected_columns(const std::filesystem::path& file) {
    std::string text = read_text(file);
    std::ranges::replace(text, ',', ' ');
    std::istringstream heading(text.substr(0, text.find('\n')));
    const std::vector<std::string> names{std::istream_iterator<std::string>(heading), {}};
    std::istringstream cells(text.substr(text.find('\n')));
    std::map<std::string, Values> columns;
    double value = 0;
    for (std::size_t i = 0; cells >> value; ++i) columns[names[i % names.size()]].push_back(value);
    return columns;
}

void check_close(const std::string& label, const Values& values, const Values& expected,
                 double tolerance = 0.005) {
    const double error = worst_error(values, expected);
    MESSAGE(fmt::format("{}: {:.3f}%", label, 100 * error));
    CHECK(error < tolerance);
}

void check_lux(const std::string& label, const std::string& scene, const Values& expected,
               const Scratch& folder = {}) {
    check_close(label, column_of(measured(scene, {.noise = 0.002}, folder), "lux"), expected);
}

/// Points A to F, on a wall from the top down, and G to J, on the floor.
const std::string wall_points =
    "[2,0,2.75, 0,1,0], [2,0,2.25, 0,1,0], [2,0,1.75, 0,1,0], [2,0,1.25, 0,1,0], "
    "[2,0,0.75, 0,1,0], [2,0,0.25, 0,1,0], ";
const std::string floor_points = "[2,0.25,0], [2,0.75,0], [2,1.25,0], [2,1.75,0], ";

/// Over a quarter of the floor of a 4 m cube, which by symmetry stands for all its faces.
double mean_lux_in_cube(double reflectance) {
    const study::Results results =
        measured("[[objects]]\nshape = 'box'\nmin = [0,0,0]\nmax = [4,4,4]\nmaterial = " +
                     matte(reflectance) + "\n" + point_light("2,2,2", "lumens = 10000") +
                     "[[sensors]]\ntype = 'grid'\ncorner = [0,0,0]\nedges = [[2,0,0], "
                     "[0,2,0]]\ncount = [12,12]",
                 {.noise = 0.01});
    return results.sensors[0].columns[0].statistic(model::Statistic::mean);
}

}  // namespace

TEST_CASE("validation: the cases, finely and with default options") {
    int count = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(BALMER_SOURCE_DIR "/tests/study/cases")) {
        std::filesystem::path file = entry.path();
        if (file.extension() != ".toml") continue;
        ++count;
        const std::string name = file.stem();
        INFO(name);
        const model::Scene scene = import::read_scene(file);
        const study::Results fine = study::measure(scene, {.noise = 0.001});
        const study::Results usual = study::measure(scene, {});
        // A few seconds' worth. Unlike a time, the count is the same on any machine.
        CHECK(usual.method.paths < 5'000'000);
        for (const auto& [column, expected] :
             expected_columns(file.replace_extension(".expected.csv"))) {
            check_close(name + " " + column, column_of(fine, column), expected,
                        name == "glass-block" ? 0.015 : 0.005);
            for (std::size_t i = 0; i < expected.size(); ++i) {
                const double error = column_of(usual, "lux_error")[i] / column_of(usual, "lux")[i];
                CHECK(column_of(usual, column)[i] == within(4 * error + 0.001, expected[i]));
            }
        }
    }
    CHECK(count == 8);
}

TEST_CASE("validation: CIE 171, 5.2, a point source whose intensity falls as the cosine") {
    std::string angles;
    std::string candelas;
    for (int degrees = 0; degrees <= 90; ++degrees) {
        angles += fmt::format("{}\n", degrees);
        candelas += fmt::format("{:.4f}\n", 1000 * std::cos(radians(degrees)));
    }
    const Scratch folder;
    folder.write("cosine.ies",
                 "TILT=NONE\n1 -1 1 91 1 1 2 0 0 0 1 1 9\n" + angles + "0\n" + candelas);
    std::string points;
    Values expected;
    for (const double x : {0.0, 0.5, 1.0, 1.5}) {
        for (const double y : {0.0, 0.5, 1.0, 1.5}) {
            points += fmt::format("[{}, {}, 0], ", x, y);
            expected.push_back(9000 / square(9 + x * x + y * y));
        }
    }
    check_lux("5.2",
              "[[luminaires]]\nfile = 'cosine.ies'\nposition = [0,0,3]\n" + sensor_at(points),
              expected, folder);
}

TEST_CASE("validation: CIE 171, 5.4 and 5.8, flux and interreflection in a cube") {
    constexpr double direct = 10000 / 96.0;
    const double black = mean_lux_in_cube(0);
    check_close("5.4", {black}, {direct});
    for (const double reflectance : {0.5, 0.8, 0.9, 0.95}) {
        check_close(fmt::format("5.8, {}", reflectance), {mean_lux_in_cube(reflectance) - black},
                    {direct * reflectance / (1 - reflectance)});
    }
}

TEST_CASE("validation: CIE 171, 5.5, clear glass") {
    Values shares;
    for (const double angle : {0, 30, 45, 60, 70, 80}) {
        const double cosine = std::cos(radians(angle));
        const std::string scene =
            rectangle("-9,-9,1", "18,0,0", "0,18,0", "{ type = 'pane', ior = 1.52 }") +
            fmt::format("[[lights]]\ntype = 'distant'\nlux = 1\ndirection = [{}, 0, {}]\n",
                        std::sin(radians(angle)), -cosine) +
            sensor_at("[0,0,0]");
        shares.push_back(column_of(measured(scene), "lux")[0] / cosine);
    }
    check_close("5.5", shares, {0.9183, 0.9160, 0.9025, 0.8435, 0.7247, 0.4560});
}

// In these two, a light of 100 / reflectance makes the lux equal the standard's percentages.

TEST_CASE("validation: CIE 171, 5.6, light from an evenly lit floor") {
    check_lux("5.6",
              rectangle("0,0,0", "4,0,0", "0,4,0", matte(0.3)) +
                  "[[lights]]\ntype = 'distant'\ndirection = [0,0,-1]\nlux = 333.3333\n" +
                  sensor_at(wall_points.substr(0, wall_points.rfind('[')) +
                            "[2,0.25,3, 0,0,-1], [2,0.75,3, 0,0,-1], [2,1.25,3, 0,0,-1], "
                            "[2,1.75,3, 0,0,-1]"),
              {12.967, 16.716, 21.639, 27.992, 35.901, 26.795, 30.939, 33.976, 35.567});
}

TEST_CASE("validation: CIE 171, 5.7, the same from a wall, past an obstruction") {
    // The light falls at 45 degrees, so the block does not shade the wall.
    const std::string scene =
        rectangle("0,4,0", "4,0,0", "0,0,3", matte(0.6)) +
        "[[objects]]\nshape = 'box'\nmin = [0,2.5,0]\nmax = [4,2.7,1]\nmaterial = " + matte(0) +
        "\n[[lights]]\ntype = 'distant'\ndirection = [0,1,-1]\nlux = 235.7023\n" +
        sensor_at(wall_points + floor_points + "[2,2.25,0]");
    // The floor's points face the light too, so they are shaded from it by a black roof.
    check_lux("5.7", scene + rectangle("0,-4,3", "4,0,0", "0,4,0", matte(0)),
              {16.071, 16.330, 15.399, 13.322, 10.317, 7.079, 3.382, 3.629, 3.013, 0, 0});
}

TEST_CASE("validation: CIE 171, 5.9, sky components under a hole in the roof") {
    const auto check_factors = [](double side, int sky, const Values& expected) {
        const std::string scene =
            roof_lit_room(side) +
            rectangle(fmt::format("{0},{0},3", 2 - side / 2), fmt::format("{},0,0", side),
                      fmt::format("0,{},0", side), "{ type = 'diffuse', opacity = 0 }") +
            fmt::format("[[lights]]\ntype = 'sky'\nmodel = 'cie'\nnumber = {}\nlux = 700\n", sky) +
            sensor_at(wall_points + floor_points);
        check_close(fmt::format("5.9, {} m, sky {}", side, sky),
                    column_of(measured(scene, {.noise = 0.001}), "daylight_factor"), expected);
    };
    check_factors(1, 5, {1.040, 2.393, 2.589, 2.198, 1.700, 1.273, 1.955, 2.523, 3.045, 3.367});
    check_factors(1, 16, {0.564, 1.783, 2.318, 2.198, 1.821, 1.427, 2.289, 3.074, 3.823, 4.294});
    check_factors(4, 5,
                  {45.123, 35.901, 27.992, 21.639, 16.716, 12.967, 26.795, 30.939, 33.976, 35.567});
    check_factors(4, 16,
                  {37.355, 32.144, 26.724, 21.745, 17.502, 14.032, 31.347, 36.740, 40.682, 42.736});
}

TEST_CASE("validation: two stated errors hold the truth about 95 times in 100") {
    // Each point has random numbers of its own, so it is as good as another seed. The lamp is off
    // the centre of the sphere, which makes paths noisy but leaves the reflected light even.
    constexpr int count = 600;
    std::string points;
    for (int i = 0; i < count; ++i) points += "[0,0,-1],";
    const study::Results results =
        measured("[[objects]]\nshape = 'sphere'\nradius = 1\nmaterial = " + matte(0.4) + "\n" +
                     point_light("0,0,0.75", "candela = 1") + sensor_at(points),
                 {.noise = 0.01});
    const double truth = 1 / square(1.75) + 0.4 / 0.6;
    double held = 0;
    for (int i = 0; i < count; ++i) {
        const double miss = std::abs(column_of(results, "lux")[i] - truth);
        held += miss <= 2 * column_of(results, "lux_error")[i] ? 1.0 / count : 0;
    }
    MESSAGE(fmt::format("within two errors: {:.1f}%", 100 * held));
    // Three standard deviations of the count.
    CHECK(std::abs(held - 0.95) < 0.027);
    CHECK(results.method.noise_reached <= 0.01);
}

}  // namespace balmer::test
