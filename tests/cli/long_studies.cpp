#include <sstream>

#include "running.hpp"

namespace balmer::test {
namespace {

/// Caustics, and a grid that comes after a single point.
const Text busy_study = Text(busy_scene) + R"([[sensors]]
type = "points"
points = [[0, 0, 2]]
[[sensors]]
type = "grid"
corner = [-1, -0.5, 0]
edges = [[1.1, 0, 0], [0, 1.5, 0]]
count = [2, 2]
)";

/// One column of a CSV file with no quotes in it.
std::vector<double> column_in(const std::filesystem::path& file, const Text& name) {
    std::istringstream rows(read_file(file));
    std::vector<double> values;
    int column = -1;
    for (Text row; std::getline(rows, row);) {
        std::istringstream cells(row);
        int index = 0;
        for (Text cell; std::getline(cells, cell, ','); ++index) {
            if (index == column) values.push_back(std::stod(cell));
            if (cell == name) column = index;
        }
    }
    return values;
}

}  // namespace

TEST_CASE_FIXTURE(Shell, "a study that is killed again and again ends as an unbroken one does") {
    write("s.toml", busy_study);
    const Text call = "measure s.toml --noise 0.01 --spectrum --groups --checkpoint-every 0.001 ";
    output_of(call + "--csv whole.csv");
    const std::filesystem::path checkpoint = *this / "a.csv.checkpoint";
    const auto bytes = [&] { return exists(checkpoint) ? read_file(checkpoint) : ""; };
    for (int i = 0; i < 4 && !exists(*this / "a.csv"); ++i) {
        const Text before = bytes();
        Running study(*this, call + "--csv a.csv --resume");
        REQUIRE(comes_true([&] { return bytes() != before || exists(*this / "a.csv"); }));
    }
    const Outcome outcome = run(call + "--csv a.csv --resume");
    CHECK(contains(outcome.errors, "going on from"));
    CHECK((read_file(*this / "a.csv") == read_file(*this / "whole.csv")));
    check_fails(call + "--csv a.csv --resume --set lights.0.candela=1", 3, "--set has changed");
}

TEST_CASE_FIXTURE(
    Shell, "Ctrl-C leaves a study's partial figures, and a finished study takes more samples") {
    write("s.toml", busy_study);
    Running study(*this, "measure s.toml --json a.json --noise 1e-6 --checkpoint-every 0.001");
    REQUIRE(comes_true([&] { return exists(*this / "a.json.checkpoint"); }));
    CHECK(study.stop_with(SIGINT) == 130);
    CHECK(files() == Names{"ball.toml", "s.toml", "a.json.checkpoint", "a.partial.json"});
    CHECK(contains(read_file(*this / "a.partial.json"), "these figures are partial"));

    output_of("measure s.toml --json a.json --resume --noise 0.5");
    CHECK(files() == Names{"ball.toml", "s.toml", "a.json.checkpoint", "a.json"});
    CHECK(
        contains(run("measure s.toml --json a.json --resume --noise 0.1").errors, "going on from"));
}

TEST_CASE_FIXTURE(Shell,
                  "a study's parts merge to the figures of the whole, and nothing else merges") {
    write("s.toml", busy_study);
    create_directory(*this / "parts");
    const Text call = "measure s.toml --noise 0.03 --fps 30 --set lights.0.candela=200 ";
    for (int i = 1; i <= 3; ++i)
        output_of(call + fmt::format("--part {0}/3 -o parts/{0}.study", i));
    CHECK(contains(output_of(call + "--part 1/3 -o parts/1.study --resume"), "is finished"));
    output_of("merge parts/3.study parts/[12].study --csv merged.csv --report merged.html");
    output_of(call + "--csv whole.csv");
    const std::vector<double> merged = column_in(*this / "merged.csv", "lux");
    const std::vector<double> whole = column_in(*this / "whole.csv", "lux");
    REQUIRE(merged.size() == 5);
    // Three times the error of a difference.
    for (std::size_t i = 0; i < 5; ++i) CHECK(merged[i] == doctest::Approx(whole[i]).epsilon(0.13));

    check_fails("merge parts/[13].study", 3, "part 2/3 is missing");
    check_fails("merge parts/?.study parts/2.study", 3, "repeats");
    output_of(call + "--part 3/3 --seed 1 -o other.study");
    check_fails("merge parts/[12].study other.study", 3, "another study");
    write("s.toml", busy_study + "name = 'desk'");
    check_fails("merge parts/?.study", 3, "s.toml has changed");
}

TEST_CASE_FIXTURE(Shell, "a study reads time 0, in an import's air, units and upkeep") {
    const auto lux_of = [&](const Text& scene) {
        write("s.toml", scene);
        output_of("measure s.toml --csv s.csv");
        return column_in(*this / "s.csv", "lux").at(0);
    };
    const Text view =
        "camera = { position = [0, -4, 0], look_at = [0, 0, 0] }\n"
        "sensors = [{ type = 'points', points = [[0, 0, 0]] }]\n";
    const Text lamp = "[[lights]]\ntype = 'point'\nposition = [0, 0, 1]\ncandela = 100\n";
    CHECK(lux_of(view + lamp + "keyframes = [{ frame = 1, candela = 0, position = [0, 0, 9] }]") ==
          doctest::Approx(100).epsilon(0.002));

    write("fog.pbrt", R"(MakeNamedMedium "fog" "string type" "homogeneous" "rgb sigma_a" [1 1 1]
        "rgb sigma_s" [0 0 0] MediumInterface "" "fog" Camera "perspective" WorldBegin)");
    CHECK(lux_of(view + "imports = [{ file = 'fog.pbrt' }]\n" + lamp) ==
          doctest::Approx(100 / std::exp(1)).epsilon(0.02));

    // A disc of 17,900 cd/m² and 0.1 m radius, 2 m away.
    write("mm.rad",
          "void spotlight s 0 0 7 100 100 100 60 0 0 -.001\ns ring r 0 0 8 0 0 2000 0 0 -1 0 100");
    write("grid.pts", "0 0 0 0 0 1");
    CHECK(lux_of("study.maintenance_factor = 0.5\nimports = [{ files = ['mm.rad', 'grid.pts'], "
                 "unit = 'mm' }]") ==
          doctest::Approx(0.5 * 17900 * std::numbers::pi * 0.01 / 4.01).epsilon(0.02));
}

TEST_CASE_FIXTURE(Shell, "the study that version 1 stored still opens") {
    copy(std::filesystem::path(BALMER_SOURCE_DIR) / "tests/stored/version-1", folder());
    CHECK(contains(run("measure study.toml --csv study.csv --resume").errors, "going on from"));
    output_of("merge part-1.study part-2.study --csv merged.csv");
    for (const char* file : {"study.csv", "merged.csv"}) {
        // 400 cd at 2 m and at 1 m, of CIE illuminant A.
        CHECK(column_in(*this / file, "lux").at(0) == doctest::Approx(100).epsilon(0.002));
        CHECK(column_in(*this / file, "lux").at(1) == doctest::Approx(400).epsilon(0.002));
        CHECK(column_in(*this / file, "cct").at(0) == doctest::Approx(2856).epsilon(0.002));
    }
}

}  // namespace balmer::test
