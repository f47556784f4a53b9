#include "shell.hpp"

namespace balmer::test {
namespace {

using Levels = std::vector<std::uint8_t>;

Levels levels_in(const std::filesystem::path& file) {
    return get<Levels>(image::read_image(file).samples);
}

constexpr const char* course_ball = "film_resolution: 16 12\nbackground: 1 1 1\nsphere: 0 0 2 1\n";

}  // namespace

TEST_CASE("a course scene writes its output_image, clamped and without gamma") {
    const Shell shell;
    const Text sky = "film_resolution: 2 1\nbackground: .1 .5 7\n";
    shell.write("plain.txt", sky);
    shell.write("named.scn", sky + "output_image: my sky.png # here\n");
    CHECK(contains(shell.output_of("render plain.txt"), "whitted"));
    shell.output_of("render named.scn --integrator raster");
    CHECK(read_file(shell / "raytraced.bmp").starts_with("BM"));
    for (const char* name : {"raytraced.bmp", "my sky.png"})
        CHECK((levels_in(shell / name) == Levels{25, 127, 255, 25, 127, 255}));
    shell.output_of("render named.scn --integrator path --spp 1");
    CHECK(shell.files().contains("named.exr"));
    CHECK(contains(shell.output_of("info named.scn"), "resolution"));
}

TEST_CASE("output_image reaches no other folder, and replaces nothing but a picture") {
    const Shell shell;
    shell.write("inner/scene.txt", Text(course_ball) + "output_image: inner/../ball.toml");
    const Outcome outcome = shell.run("render inner/scene.txt");
    CHECK(contains(outcome.errors, "scene.txt:4:15: output_image"));
    CHECK(shell.files() == Names{"ball.png", "ball.toml", "inner"});
    CHECK(read_file(shell / "ball.toml") == ball_scene);
}

TEST_CASE("samples_per_pixel jitters, and --spp overrules it") {
    const Shell shell;
    shell.write("scene.txt", Text(course_ball) + "samples_per_pixel: 16");
    const auto shades_with = [&](const Text& options) {
        shell.output_of("render scene.txt " + options);
        return std::set(std::from_range, levels_in(shell / "raytraced.bmp")).size();
    };
    CHECK(shades_with("") > 4);
    CHECK(shades_with("--spp 1") == 2);
}

TEST_CASE("quick looks take frames, regions and the recursion's switches") {
    const Shell shell;
    shell.output_of("render ball.toml --integrator raster --frames 1-2");
    CHECK(shell.files() == Names{"ball.0001.png", "ball.0002.png", "ball.toml"});
    const Text traced = "--integrator whitted --set materials.paint.type=mirror ";
    const std::vector<float> whole = shell.pixels_with(traced);
    const std::vector<float> row = shell.pixels_with(traced + "--region 12x1+0+3");
    CHECK(std::ranges::contains_subrange(whole, row));
    CHECK((shell.pixels_with(traced + "--no-refraction") == whole));
    const std::vector<float> dull = shell.pixels_with(traced + "--no-reflection");
    CHECK((dull != whole));
    CHECK((shell.pixels_with(traced + "--max-depth 0") == dull));
}

TEST_CASE("whitted warns of the media that it leaves out") {
    const Shell shell;
    const auto warns_of = [&](const Text& material) {
        const Outcome outcome = shell.run(
            "render ball.toml --integrator whitted --set 'materials.paint={ " + material + " }'");
        REQUIRE(outcome.status == 0);
        return contains(outcome.errors, "leaves out");
    };
    CHECK(!warns_of(R"(type = "glass", absorption = 1)"));
    CHECK(warns_of(R"(type = "glass", scattering = 1)"));
    CHECK(warns_of(R"(type = "medium", absorption = 1)"));
}

TEST_CASE("options that a quick look cannot honour are refused") {
    const Shell shell;
    shell.write("scene.txt", course_ball);
    for (const char* option : {"--passes Z", "--part 1/2", "--resume", "--checkpoint c", "--time 1",
                               "--noise 0.1", "--spectral s.exr", "--denoise"}) {
        for (const char* scene :
             {"ball.toml --integrator whitted", "ball.toml --integrator raster", "scene.txt"})
            shell.check_fails(fmt::format("render {} {}", scene, option), 2,
                              "needs --integrator path");
    }
    shell.check_fails("render ball.toml --integrator raster --white-balance 3000", 2,
                      "--integrator path");
    shell.check_fails("render scene.txt --set film.exposure=1", 2, "--integrator path");
    shell.check_fails("render ball.toml --max-depth 2", 2, "needs --integrator whitted");
    shell.check_fails("render ball.toml --integrator witted", 2, "whitted");
}

}  // namespace balmer::test
