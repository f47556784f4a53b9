#include <numeric>

#include "running.hpp"

namespace balmer::test {
namespace {

void render_parts(const Shell& shell, int count, const Text& options, const Text& stem = "p") {
    for (int i = 1; i <= count; ++i)
        shell.output_of(fmt::format("render ball.toml --part {0}/{1} -o {2}{0}.exr {3}", i, count,
                                    stem, options));
}

double total_of(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

TEST_CASE_FIXTURE(Shell,
                  "eight parts take the very samples of one render, where nothing is learnt") {
    // With no bounces there is no roulette, and 11 samples are too few to be shared out by tile.
    const Text options =
        "--spp 11 --set render.max_bounces=0 --passes N,albedo,Z,cryptomatte,lights";
    render_parts(*this, 8, options);
    output_of("merge p8.exr p[1-7].exr -o merged.exr");
    output_of("render ball.toml -o whole.exr " + options);
    const Channels merged = channels_in(*this / "merged.exr");
    const Channels whole = channels_in(*this / "whole.exr");
    REQUIRE(merged.size() == whole.size());
    for (const auto& [name, values] : whole) {
        // Ids of equal coverage may come in either order.
        if (name.starts_with("crypto") && (name.ends_with(".r") || name.ends_with(".b"))) continue;
        const Text channel = name;
        for (std::size_t i = 0; i < values.size(); ++i)
            CHECK_MESSAGE(merged.at(channel)[i] == doctest::Approx(values[i]), channel);
    }
    for (std::size_t i = 0; i < 96; ++i) {
        if (whole.at("crypto_object00.g")[i] > whole.at("crypto_object00.a")[i])
            CHECK(merged.at("crypto_object00.r")[i] == whole.at("crypto_object00.r")[i]);
    }
}

TEST_CASE_FIXTURE(Shell,
                  "parts agree with one render in caustics and caught shadows, and pool variance") {
    write("ball.toml", busy_scene);
    const Text options = "--spp 510 --passes variance,lobes";
    render_parts(*this, 4, options);
    CHECK(contains(output_of("merge p?.exr -o merged.exr"), "510 samples"));
    output_of("render ball.toml -o whole.exr " + options);
    const Channels merged = channels_in(*this / "merged.exr");
    const Channels whole = channels_in(*this / "whole.exr");
    CHECK(merged.size() == whole.size());
    for (const char* name : {"G", "A", "shadow_catcher.G", "lobe_diffuse_direct.G"})
        CHECK_MESSAGE(
            total_of(merged.at(name)) == doctest::Approx(total_of(whole.at(name))).epsilon(0.01),
            name);
    double pooled = 0;
    for (const auto& [file, samples] :
         std::map<Text, double>{{"p1.exr", 128}, {"p2.exr", 128}, {"p3.exr", 128}, {"p4.exr", 126}})
        pooled += square(samples / 510) * total_of(channels_in(*this / file).at("variance.V"));
    CHECK(total_of(merged.at("variance.V")) / pooled == doctest::Approx(1));
}

TEST_CASE_FIXTURE(Shell, "regions and their parts join, finished as the renders asked") {
    const Text options =
        "--spp 2 --set render.max_bounces=0 --overscan 1 --half --color-space acescg ";
    render_parts(*this, 2, options + "--region 12x3+0+0");
    output_of("render ball.toml -o left.exr --region 5x5+0+3 " + options);
    output_of("render ball.toml -o right.exr --region 7x5+5+3 " + options);
    output_of("render ball.toml -o whole.exr " + options);
    output_of("merge right.exr p?.exr left.exr -o merged.exr");
    const auto stored = [&](const char* name) {
        return image::read_exr_file(*this / name, image::ExrContents::header);
    };
    CHECK(stored("p1.exr").parts[0].channels[0].type == "float");
    CHECK(stored("merged.exr").parts[0].channels[0].type == "half");
    CHECK(stored("merged.exr").space->name == "acescg");
    const std::vector<float> merged = pixels_in("merged.exr");
    const std::vector<float> whole = pixels_in("whole.exr");
    REQUIRE(merged.size() == 14 * 10 * 3);
    for (std::size_t i = 0; i < whole.size(); ++i)
        CHECK(merged[i] == doctest::Approx(whole[i]).epsilon(0.002));

    check_fails("merge p?.exr left.exr -o x.exr", 3, "no region has the pixel at 5, 3");
    check_fails("merge left.exr right.exr -o x.exr", 3, "no region has the pixel at -1, 0");
    check_fails("merge left.exr -o x.exr", 3, "no region has");
    render_parts(*this, 1, options + "--region 5x5+0+3", "only");
    CHECK(contains(output_of("merge only1.exr -o only.exr"), "6x6"));
    check_fails("merge whole.exr left.exr -o x.exr", 3, "overlaps");
}

TEST_CASE_FIXTURE(Shell, "merge refuses gaps, repeats and strangers") {
    render_parts(*this, 3, "--spp 3");
    check_fails("merge p1.exr p3.exr -o x.exr", 3, "part 2/3 is missing");
    check_fails("merge p?.exr p2.exr -o x.exr", 3, "repeats p2.exr");
    check_fails("merge p?.exr -o p1.exr", 4, "this is the input");
    check_fails("merge ball.toml -o x.exr", 3, "ball.toml");
    for (const char* change : {"--spp 3 --seed 1", "--spp 3 --set camera.fov=9", "--spp 6"}) {
        output_of(Text("render ball.toml --part 3/3 -o p3.exr ") + change);
        check_fails("merge p?.exr -o x.exr", 3, "p3.exr: ");
    }
    check_fails("render ball.toml --part 0/3", 2, "--part");
    check_fails("render ball.toml --part 1/3 --spp 2", 2, "at least 3 samples");
}

TEST_CASE_FIXTURE(Shell, "an exposure of 0 outlasts develop and merge") {
    output_of("render ball.toml --spp 2 --set film.exposure=0 -o a.exr -o a.png");
    output_of("develop a.exr -o developed.png");
    CHECK(read_file(*this / "developed.png") == read_file(*this / "a.png"));
    output_of("render ball.toml --spp 2 --set film.exposure=0 --part 1/1 -o part.exr");
    output_of("merge part.exr -o merged.png");
    CHECK(read_file(*this / "merged.png") == read_file(*this / "a.png"));
}

}  // namespace balmer::test
