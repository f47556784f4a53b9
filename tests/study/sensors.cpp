// Each kind of sensor and each column, against closed forms.

#include <sstream>

#include <nlohmann/json.hpp>

#include "balmer/study/tables.hpp"

#include "measuring.hpp"
#include "threads.hpp"

namespace balmer::test {
namespace {

const std::string even_surround = "[[lights]]\ntype = 'uniform'\nluminance = 100\n";
const std::string lamp_overhead = point_light("0,0,1", "candela = 1000");

double reading_of(const std::string& scene, std::string_view column = "lux") {
    return column_of(measured(scene), column).at(0);
}

std::string text_of(void (*write)(const study::Results&, std::ostream&),
                    const study::Results& results) {
    std::ostringstream out;
    write(results, out);
    return out.str();
}

std::string error_in(const std::string& scene, const Scratch& folder = {}) {
    return message_of<InputError>([&] { measured(scene, {}, folder); });
}

std::string glowing_ball(std::string_view centre, double radius, double luminance) {
    return fmt::format(
        "[[objects]]\nshape = 'sphere'\ncenter = [{}]\nradius = {}\n"
        "material = {{ type = 'emissive', luminance = {} }}\n",
        centre, radius, luminance);
}

std::string grid_of(std::string_view edges, std::string_view keys = "") {
    return fmt::format("[[sensors]]\ntype = 'grid'\ncorner = [0,0,0]\nedges = [{}]\n{}\n", edges,
                       keys);
}

}  // namespace

TEST_CASE("each meter in an even surround, and in a slanting beam") {
    // 1000 lx from 30 degrees up and 60 degrees round from +x.
    const std::string beam =
        "[[lights]]\ntype = 'distant'\nlux = 1000\ndirection = [-0.4330127, -0.75, -0.5]\n";
    const double level = 1000 * std::cos(radians(30));
    for (const auto& [meter, in_beam] : {std::pair{"planar", level / 2},
                                         {"cylindrical", level / half_turn},
                                         {"semi-cylindrical", level * 1.5 / half_turn},
                                         {"spherical", 250}}) {
        const std::string sensor = sensor_at("[0,0,0, 1,0,0]", fmt::format("meter = '{}'", meter));
        INFO(sensor);
        CHECK(reading_of(even_surround + sensor) == within(0.001, 100 * half_turn));
        CHECK(reading_of(beam + sensor) == within(0.002, in_beam));
    }
}

TEST_CASE("a luminance meter reads the mean over its aperture") {
    const std::string ball = glowing_ball("10,0,0", 10 * std::sin(radians(1)), 5000);
    const std::string keys = "meter = 'luminance'\nlook_at = [10,0,0]\n";
    CHECK(reading_of(ball + sensor_at("[0,0,0]", keys), "luminance") == within(0.001, 5000));
    CHECK(reading_of(ball + sensor_at("[0,0,0]", keys + "aperture = 4"), "luminance") ==
          within(0.005, 1250));
}

TEST_CASE("a sensor on a surface, or a rounding error behind it, reads its own side") {
    const std::string slope = rectangle("-3,-4,-4", "6,0,8", "0,8,0", matte(0.5)) +
                              point_light("-4,0,3", "candela = 2500");
    const study::Results results = measured(
        slope + sensor_at("[0,0,0, -4,0,3], [0.00004,0,-0.00003, -4,0,3], [0,0,0, 4,0,-3]"));
    CHECK(worst_error(column_of(results, "lux"), std::array{100.0, 100.0, 0.0}) < 0.001);
}

TEST_CASE("every meter sees a lamp in a mirror, whether or not the lamp has a size") {
    // Only the image, 3 m away, is seen: the lamp itself is behind a black shade.
    const std::string room =
        rectangle("-5,-5,2", "10,0,0", "0,10,0", "{ type = 'mirror', reflectance = 0.8 }") +
        rectangle("0.6,-0.3,0.8", "0.5,0,0", "0,0.6,0", matte(0));
    const double cosine = 3 / std::sqrt(10.0);
    const std::string sensors = sensor_at("[0,0,0]") + sensor_at("[0,0,0]", "meter = 'spherical'") +
                                sensor_at("[0,0,0]", "meter = 'cylindrical'");
    const std::string panel =
        rectangle("0.95,-0.05,1", "0.1,0,0", "0,0.1,0", "{ type = 'emissive', luminance = 1e5 }");
    for (const auto& [lamp, candela] :
         {std::pair{point_light("1,0,1", "candela = 1000"), 1000.0}, {panel, 1000 * cosine}}) {
        const double square_on = 0.8 * candela / 10;
        const study::Results results = measured(room + lamp + sensors);
        CHECK(column_of(results, "lux", 0)[0] == within(0.015, square_on * cosine));
        CHECK(column_of(results, "lux", 1)[0] == within(0.015, square_on / 4));
        CHECK(column_of(results, "lux", 2)[0] == within(0.015, square_on * cosine / 3 / half_turn));
    }
}

TEST_CASE("the sky through windows is found once, however they overlap") {
    const auto sheet = [](std::string_view corner, std::string_view along) {
        return rectangle(corner, along, "0,1,0", "{ type = 'diffuse', opacity = 0 }");
    };
    const std::string windows = sheet("1.5,1.5,3", "0.4,0,0") + sheet("1.7,1.5,3.2", "0.6,0,0.2");
    // The hole fills 3.367% of this point's view, as in validation.cpp's test 5.9.
    CHECK(reading_of(roof_lit_room(1) + windows + even_surround + sensor_at("[2,1.75,0]")) ==
          within(0.015, 3.367 * half_turn));
}

TEST_CASE("the columns of one lamp") {
    const study::Results results = measured(
        "[study.actions]\nall = 1\nnone = { table = [[1000, 1], [1100, 1]] }\n" +
            point_light("0,0,1", "candela = 1000\nspectrum = 'D65'") + sensor_at("[0,0,0]"),
        {.wants_spectra = true});
    const auto value = [&](std::string_view name) { return column_of(results, name)[0]; };
    for (const char* name : {"lux", "melanopic_edi", "s_cone_opic_edi", "m_cone_opic_edi",
                             "l_cone_opic_edi", "rhodopic_edi"})
        CHECK(value(name) == within(0.001, 1000));
    // The CIE's D65 and observer, integrated at steps of 0.1 nm.
    CHECK(value("ppfd") == within(0.001, 18.018));
    CHECK(value("cie_x") == within(0.001, 0.3127));
    CHECK(value("cie_y") == within(0.001, 0.3290));
    CHECK(value("cct") == within(0.001, 6504));
    CHECK(value("duv") == within(0.02, 0.0032));
    for (const char* name : {"ra", "r9", "rf", "rg"}) CHECK(value(name) == within(0.002, 100));
    CHECK(value("all") == within(0.001, value("irradiance")));
    CHECK(value("none") == 0);
    // The CIE's table has 117.812 at 460 nm and 100 at 560 nm.
    const study::LightSpectrum& spectrum = results.sensors[0].spectra.at(0);
    CHECK(spectrum.values.at(460 - spectrum.from_nm) / spectrum.values.at(560 - spectrum.from_nm) ==
          within(0.005, 1.17812));
}

TEST_CASE("a fluorescent lamp keeps its colour rendering") {
    const study::Results results =
        measured(point_light("0,0,1", "candela = 1000\nspectrum = 'F2'") + sensor_at("[0,0,0]"));
    // From colour-science, as in metrics.cpp.
    CHECK(column_of(results, "ra")[0] == within(0.003, 64.23));
    CHECK(column_of(results, "rf")[0] == within(0.003, 70.21));
}

TEST_CASE("light groups share the light, and lamps are no part of the daylight factor") {
    const study::Results results = measured(
        "[study]\nmaintenance_factor = 0.8\n" +
            point_light("0,0,1", "candela = 1000\nspectrum = 'A'\ngroup = 'desk'") +
            "[[lights]]\ntype = 'sky'\nmodel = 'overcast'\nlux = 3000\n" + sensor_at("[0,0,0]"),
        {.noise = 0.001, .wants_groups = true});
    CHECK(column_of(results, "lux")[0] == within(0.004, 3200));
    // By CIE S 026, illuminant A has a melanopic EDI of 495.8 lx for each 1000 lx.
    CHECK(column_of(results, "melanopic_edi")[0] == within(0.004, 0.8 * 3495.8));
    CHECK(column_of(results, "daylight_factor")[0] == within(0.004, 100));
    CHECK(column_of(results, "lux_share_desk")[0] == within(0.004, 0.25));
    CHECK(column_of(results, "melanopic_share_daylight")[0] == within(0.004, 3000 / 3495.8));
}

TEST_CASE("UGR and DGP of one ball in an even surround") {
    // Guth's index is 3.348 at 30 degrees above the line of sight, and 1.468 as far to the side.
    constexpr double luminance = 5e4;
    const double solid_angle = 2 * half_turn * (1 - std::sqrt(1 - square(0.1 / 4)));
    for (const auto& [centre, index] :
         {std::pair{"3.4641, 0, 2", 3.348}, {"3.4641, 2, 0", 1.468}}) {
        const study::Results results =
            measured(glowing_ball(centre, 0.1, luminance) + even_surround +
                     sensor_at("[0,0,0, 1,0,0]", "meter = 'glare'"));
        const double sum = square(luminance / index) * solid_angle;
        const double lux =
            100 * half_turn + (luminance - 100) * solid_angle * std::cos(radians(30));
        const double dgp =
            5.87e-5 * lux + 0.092 * std::log10(1 + sum / std::pow(lux, 1.87)) + 0.159;
        CHECK(std::abs(column_of(results, "ugr")[0] - 8 * std::log10(0.25 / 100 * sum)) < 0.15);
        CHECK(std::abs(column_of(results, "dgp")[0] - dgp / (1 + std::exp(4 - 0.024 * lux))) <
              0.002);
    }
}

TEST_CASE("there is no UGR without a lamp that has an area") {
    const std::string eye = sensor_at("[0,0,0, 1,0,0]", "meter = 'glare'");
    CHECK(std::isnan(
        reading_of("[[lights]]\ntype = 'sky'\nmodel = 'overcast'\nlux = 900\n" + eye, "ugr")));
    CHECK(contains(measured(even_surround + lamp_overhead + eye).warnings.at(0), "no UGR"));
}

TEST_CASE("grids, their statistics and their targets") {
    const study::Results results =
        measured(lamp_overhead +
                 grid_of("[4,0,0], [0,2,0]",
                         "spacing = 2\nmaintenance_factor = 0.5\n"
                         "targets = { lux = { mean = 50, uniformity = 0.6, maximum = 100 } }") +
                 grid_of("[11,0,0], [0,7,0]", "border = 0.5") + grid_of("[20,0,0], [0,1,0]"));
    const double nearer = 500 / std::pow(3, 1.5);
    const double further = 500 / std::pow(11, 1.5);
    CHECK(worst_error(column_of(results, "lux"), std::array{nearer, further}) < 1e-4);
    const std::vector<study::Verdict>& verdicts = results.sensors[0].verdicts;
    REQUIRE(verdicts.size() == 3);
    CHECK(verdicts[0].value == within(1e-4, (nearer + further) / 2));
    CHECK(verdicts[2].value == within(1e-4, 2 * further / (nearer + further)));
    CHECK((verdicts[0].passes && verdicts[1].passes && !verdicts[2].passes));
    CHECK(contains(study::summary_of(results), "FAIL: lux uniformity"));
    // EN 12464-1 gives steps of 1 m for a side of 10 m, and goes by a corridor's width.
    CHECK(results.sensors[1].sensor.grid->count == Vec2i{10, 6});
    CHECK(results.sensors[1].sensor.points[0].position == Vec3d{1, 1, 0});
    CHECK(results.sensors[2].sensor.grid->count == Vec2i{100, 5});
}

TEST_CASE("files of points") {
    const Scratch folder;
    const std::string scene = lamp_overhead + "[[sensors]]\ntype = 'points'\nfile = 'desk.pts'\n";
    for (const char* text :
         {"0 0 0 0 0 1\n0 0 0.5 0 0 2", "\xEF\xBB\xBF# desk\r\n0\t0\t0\r\n\r\n0 0 .5\r\n"}) {
        folder.write("desk.pts", text);
        CHECK(worst_error(column_of(measured(scene, {}, folder), "lux"), std::array{1e3, 4e3}) <
              1e-4);
    }
    folder.write("desk.pts", "0 0 0\n1 2 3 4\n");
    CHECK(contains(error_in(scene, folder), "desk.pts:2:"));
}

TEST_CASE("a wrong sensor is refused, with its cause") {
    CHECK(contains(error_in(sensor_at("[0,0,0, 0,0,0]")), "direction cannot be zero"));
    CHECK(contains(error_in(sensor_at("[0,0,0]", "meter = 'glare'")), "straight up or down"));
    CHECK(contains(error_in(sensor_at("[0,0,0]", "targets = { luxx = { mean = 1 } }")), "\"lux\""));
    CHECK(contains(error_in(grid_of("[9,0,0], [0,9,0]", "spacing = 1e-4")), "more than 1000000"));
    CHECK(contains(error_in(grid_of("[9,0,0], [1,9,0]")), "right angles"));
    CHECK(
        contains(error_in("[study.actions]\nlux = 1\n" + sensor_at("[0,0,0]")), "another column"));
}

TEST_CASE("names stay text in the CSV and the JSON") {
    const study::Results results =
        measured("[study.actions]\n'@SUM(1)' = 1\n" + lamp_overhead +
                 sensor_at("[0,0,0]", "name = '=1+1'") + sensor_at("[1,0,0]", "name = 'a,\"b\"'"));
    const std::string csv = text_of(study::write_csv, results);
    CHECK(csv.starts_with("sensor,x,y,z,lux,lux_error,irradiance,melanopic_edi,"));
    CHECK(contains(csv, ",'@SUM(1),"));
    CHECK(contains(csv, "\n'=1+1,0,0,0,"));
    CHECK(contains(csv, "\n\"a,\"\"b\"\"\",1,0,0,"));
    const auto json = nlohmann::json::parse(text_of(study::write_json, results));
    CHECK(json["points"][0]["sensor"] == "=1+1");
    CHECK(json["sensors"][0]["summary"]["lux"]["mean"].get<double>() == within(1e-4, 1000));
}

TEST_CASE("the seed alone decides the figures, and a deadline cuts them short") {
    const std::string scene = rectangle("-2,-2,0", "4,0,0", "0,4,0", matte(0.5)) + even_surround +
                              rectangle("-2,-2,2", "4,0,0", "0,4,0", "{ type = 'pane' }") +
                              lamp_overhead + sensor_at("[0,0,0.5], [1,0,0.5, 0,0,-1]");
    const auto csv_with = [&](int threads, std::uint64_t seed) {
        return on_threads(threads, [&] {
            return text_of(study::write_csv, measured(scene, {.noise = 0.02, .seed = seed}));
        });
    };
    const std::string alone = csv_with(1, 7);
    CHECK(alone == csv_with(5, 7));
    CHECK(alone != csv_with(5, 8));
    const study::Results cut =
        measured(scene, {.noise = 1e-9, .deadline = std::chrono::steady_clock::now()});
    CHECK(contains(cut.warnings.at(0), "above the 1e-09 asked for"));
}

TEST_CASE("a meter under a block of glass finds the eight images that its sides reflect") {
    // The light of 1 cd that lands this far aside, through 0.5 m of glass and 2.5 m of air.
    const auto lux_at = [](double aside) {
        const auto inner = [](double angle) { return std::asin(std::sin(angle) / 1.5); };
        const auto reach = [&](double angle) {
            return 2.5 * std::tan(angle) + 0.5 * std::tan(inner(angle));
        };
        double angle = 1e-4;
        while (reach(angle) < aside) angle += 1e-4;
        const double across =
            square(std::sin(angle - inner(angle)) / std::sin(angle + inner(angle)));
        const double along =
            square(std::tan(angle - inner(angle)) / std::tan(angle + inner(angle)));
        const double spread = reach(angle) * (reach(angle + 1e-6) - reach(angle)) / 1e-6;
        return square(1 - (across + along) / 2) * std::sin(angle) / spread;
    };
    const double expected = lux_at(0) + 4 * lux_at(2) + 4 * lux_at(std::sqrt(8));
    const std::string scene =
        "objects = [{ shape = 'box', min = [-1, -1, 1.3], max = [1, 1, 1.8], material = { type = "
        "'glass' } }]\n" +
        point_light("0, 0, 3", "candela = 1") + sensor_at("[0, 0, 0]");
    for (const std::uint64_t seed : {0, 1, 2}) {
        const study::Results results = measured(scene, {.noise = 0.02, .seed = seed});
        // The faintest of those images is 5% of the whole.
        CHECK(column_of(results, "lux")[0] == within(0.03, expected));
    }
}

}  // namespace balmer::test
