// Runs the program as a user does.

#include <nlohmann/json.hpp>

#include "shell.hpp"

namespace balmer::test {
namespace {

int samples_reported_in(const Text& out) { return std::stoi(out.substr(out.find(", ") + 2)); }

}  // namespace

TEST_CASE_FIXTURE(Shell, "help lists the commands, and each command's options") {
    for (const char* call : {"--help", "-h", "help", "help help"}) {
        const Text help = output_of(call);
        CHECK((contains(help, "  render ") && contains(help, "  info ")));
        CHECK(contains(help, "Exit status"));
    }
    const Text help = output_of("render --help");
    for (const Text option : {"--output", "--spp", "--time", "--resolution", "--seed", "--threads",
                              "--set", "Examples"}) {
        CHECK_MESSAGE(contains(help, option), option);
    }
    CHECK(output_of("help render") == help);
    CHECK(contains(output_of("info -h"), "--json"));
    CHECK(output_of("--version") == "balmer " BALMER_VERSION "\n");
}

TEST_CASE_FIXTURE(Shell, "with no options, an EXR and a PNG appear in the current folder") {
    write("my scenes/Café v1.2.TOML", ball_scene);
    const Text out = output_of("render 'my scenes/Café v1.2.TOML'");
    CHECK(files() == Names{"ball.toml", "my scenes", "Café v1.2.exr", "Café v1.2.png"});
    CHECK(contains(out, "wrote Café v1.2.exr\nwrote Café v1.2.png\n12x8, 128 samples"));
    CHECK((contains(out, "paths/s") && contains(out, "rays/s")));
    CHECK(pixels_in("Café v1.2.exr")[1] == doctest::Approx(10).epsilon(0.01));
    CHECK(image::read_image(*this / "Café v1.2.png").size == Vec2i{12, 8});
}

TEST_CASE_FIXTURE(Shell, "each -o is written in the format of its extension, at --resolution") {
    write("a.exr", "an older picture");
    output_of("render -o a.exr --output b.PNG ball.toml --output=c.ppm -od.bmp --resolution 5x7");
    CHECK(files() == Names{"ball.toml", "a.exr", "b.PNG", "c.ppm", "d.bmp"});
    const std::vector<std::pair<Text, Text>> magics{
        {"a.exr", "v/1"}, {"b.PNG", "\x89PNG"}, {"c.ppm", "P6"}, {"d.bmp", "BM"}};
    for (const auto& [name, magic] : magics) {
        CHECK(read_file(*this / name).starts_with(magic));
        CHECK(image::read_image(*this / name).size == Vec2i{5, 7});
    }
}

TEST_CASE_FIXTURE(Shell, "--spp overrides the scene's count, and limits --time") {
    const auto samples = [&](const Text& options) {
        return samples_reported_in(output_of("render ball.toml -o a.exr " + options));
    };
    CHECK(samples("--set render.spp=5") == 5);
    CHECK(samples("--set render.spp=5 --spp 3") == 3);
    CHECK(samples("--time 1000 --spp 11") == 11);
    CHECK(samples("--time 1e-6") == 1);
}

TEST_CASE_FIXTURE(Shell, "pixels follow --seed, --spp and --set, but not --threads") {
    const std::vector<float> usual = pixels_with("");
    CHECK(pixels_with("--seed 0 --threads 1") == usual);
    CHECK(pixels_with("--threads 5") == usual);
    CHECK(pixels_with("--seed 18446744073709551615") != usual);
    CHECK(pixels_with("--spp 127") != usual);
    CHECK(pixels_with("--set lights.0.luminance=1 --set lights.0.luminance=20")[1] ==
          doctest::Approx(2 * usual[1]));
}

TEST_CASE_FIXTURE(Shell, "a timed render equals one of the count that it reached") {
    const int reached = samples_reported_in(output_of("render ball.toml -o timed.exr --time 0.3"));
    CHECK(pixels_with(fmt::format("--spp {}", reached)) == pixels_in("timed.exr"));
}

TEST_CASE_FIXTURE(Shell, "a pbrt scene renders, and one with no light is warned of") {
    write("dark.pbrt", "WorldBegin\nShape \"sphere\"\n");
    const Outcome outcome = run("render dark.pbrt --resolution 4x4 --spp 1");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.errors, "warning: the scene has no light"));
    CHECK(pixels_in("dark.exr") == std::vector<float>(48));
}

TEST_CASE_FIXTURE(Shell, "a wrong call has status 2") {
    check_fails("", 2, "no command");
    check_fails("rendr ball.toml", 2, "\"render\"");
    check_fails("help rendr", 2, "\"render\"");
    check_fails("render", 2, "no file");
    check_fails("render ball.toml out.png", 2, "out.png");
    check_fails("render ball.toml --sed 1", 2, "--seed");
    check_fails("render ball.toml --res 4x4", 2, "--res");
    check_fails("render ball.toml --noise 0", 2, "--noise");
    check_fails("info ball.toml --spp 1", 2, "--spp");
    check_fails("render ball.toml -o a.gif", 2, ".gif");
    check_fails("render ball.toml --set camera.fov", 2, "camera.fov");
    for (const Text option :
         {"--spp", "--spp 0", "--spp -1", "--spp 1.5", "--spp 4294967297", "--spp 1 --spp 2",
          "--time 0", "--time nan", "--time inf", "--time 5s", "--seed -1", "--threads 0",
          "--resolution 64", "--resolution 0x4", "--resolution 4x4x4", "--resolution 70000x1",
          "--resolution 60000x60000", "--resolution 4294967296x4294967296"}) {
        check_fails("render ball.toml " + option, 2, option.substr(0, option.find(' ')));
    }
}

TEST_CASE_FIXTURE(Shell, "bad input has status 3, with its place, before rendering starts") {
    const auto check_edit = [&](const Text& from, const Text& to, const Text& message) {
        Text scene = ball_scene;
        write("bad.toml", scene.replace(scene.find(from), from.size(), to));
        check_fails(Text("render bad.toml") + endless, 3, message);
        // It may first show what it has understood.
        const Outcome info = run("info bad.toml");
        CHECK(info.status == 3);
        CHECK(contains(info.errors, message));
    };
    check_edit("radius = 1", "radios = 1", "bad.toml:14:1: ");
    check_edit("radius = 1", "radius = -1", "bad.toml:14:10: ");
    check_edit("radius = 1", "radius = nan", "bad.toml:14:10: ");
    check_edit("radius = 1", "radius = 'one'", "bad.toml:14:10: ");
    check_edit("radius = 1", "radius = = 1", "bad.toml:14:10: ");
    check_edit("\"paint\"", "\"pain\"", "bad.toml:15:12: ");
    check_edit("\"uniform\"", "'image'\nfile = 'absent.exr'", "bad.toml:24:8: ");
    write("broken.exr", "not a picture");
    check_edit("\"uniform\"", "'image'\nfile = 'broken.exr'", "broken.exr");

    write("bad.pbrt", "WorldBegin\n  Shap \"sphere\"\n");
    check_fails("render bad.pbrt", 3, "bad.pbrt:2:3: ");
    check_fails("render absent.toml", 3, "absent.toml");
    write("empty.toml", "");
    check_fails("render empty.toml", 3, "[camera]");
}

TEST_CASE_FIXTURE(Shell, "an output that cannot be written has status 4, before rendering starts") {
    write("folder.png/inside", "");
    for (const Text output : {"absent/a.exr", "ball.toml/a.exr", "folder.png"}) {
        check_fails("render ball.toml -o good.exr -o " + output + endless, 4, output);
    }
    check_fails("info ball.toml >&-", 4, "standard output");
}

TEST_CASE_FIXTURE(Shell, "a file that the scene reads is never replaced") {
    output_of("render ball.toml --spp 1");
    const Text sky = read_file(*this / "ball.exr");
    std::filesystem::create_symlink("ball.exr", *this / "link.exr");
    const Text call = R"(render ball.toml --set 'lights.0={ type = "image", file = "ball.exr" }')";
    for (const char* output : {"", " -o ./ball.exr", " -o link.exr"}) {
        check_fails(call + output + endless, 4, "the scene reads this file");
    }
    CHECK(read_file(*this / "ball.exr") == sky);
}

TEST_CASE_FIXTURE(Shell, "develop exposes an EXR again, and keeps its luminance") {
    output_of("render ball.toml -o ball.exr -o ball.png");
    output_of("develop ball.exr -o same.png -o same.exr");
    CHECK(read_file(*this / "same.png") == read_file(*this / "ball.png"));
    CHECK(read_file(*this / "same.exr") == read_file(*this / "ball.exr"));
    output_of("develop ball.exr -o dark.exr --white 8 --exposure -2");
    CHECK(pixels_in("dark.exr").at(0) == pixels_in("ball.exr").at(0) / 32);
    CHECK(output_of("develop dark.exr -o map.png --false-color --contours") ==
          output_of("develop ball.exr -o map.png --false-color"));
    output_of("develop ball.exr -o mapped.exr --tone-map");
    output_of("develop mapped.exr -o mapped.png");
    CHECK(read_file(*this / "mapped.png") == read_file(*this / "ball.png"));

    check_fails("develop mapped.exr -o a.png --false-color", 3, "no whiteLuminance");
    check_fails("develop ball.png -o a.png", 3, "not an EXR");
    check_fails("develop ball.exr -o ./ball.exr", 4, "this is the input");
    check_fails("develop ball.exr", 2, "needs an output");
    check_fails("develop ball.exr -o a.png --contours", 2, "needs --false-color");
    check_fails("develop ball.exr -o a.png --false-color --min 0", 2, "--min takes a number");
    check_fails("develop ball.exr -o a.png --false-color --min 5 --max 5", 2, "must be below");
}

TEST_CASE_FIXTURE(Shell, "info shows what was understood, as text or JSON") {
    const Text text = output_of("info ball.toml");
    for (const Text line : {"  resolution        12, 8\n", "  triangles         12\n"}) {
        CHECK_MESSAGE(contains(text, line), text);
    }
    using Json = nlohmann::json;
    const Json json = Json::parse(output_of("info ball.toml --json --set camera.fov=25"));
    CHECK(json.at("camera").at("fov") == 25);
    CHECK(json.at("camera").at("position") == Json{0, -4, 1});
    CHECK(json.at("camera").at("direction") == Json{0, 1, 0});
    CHECK(json.at("geometry").at("objects") == 2);
    CHECK(json.at("geometry").at("min") == Json{-3, -2, -1});
    CHECK(json.at("geometry").at("max") == Json{3, 2, 2});
    CHECK(json.at("lights") == Json{{"uniform", 1}});
    CHECK(json.at("materials").at("diffuse") == Json{"paint"});
    CHECK(json.at("files") == Json{"ball.toml"});
    CHECK(files() == Names{"ball.toml"});
}

TEST_CASE_FIXTURE(Shell, "glTF's lights get a dome, also when imported, unless there are others") {
    write("lit.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional"}]}},
        "nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
    const auto gets_dome = [&](const Text& lights) {
        write("shown.toml",
              lights + "[[objects]]\nshape = 'sphere'\nradius = 1\nmaterial.type = 'mirror'");
        const Outcome outcome = run("render shown.toml --resolution 4x4 --spp 1");
        CHECK(outcome.status == 0);
        return outcome.errors.contains("a dome is added");
    };
    const Text imported = "[[imports]]\nfile = 'lit.gltf'\n";
    const Text own = "[[lights]]\ntype = 'point'\nposition = [0, 0, 3]\ncandela = 9\n";
    CHECK(gets_dome(imported));
    CHECK(!gets_dome(own));
    CHECK(!gets_dome(imported + own));
}

TEST_CASE_FIXTURE(Shell, "a bare model is framed and lit, and info lists all that it misses") {
    const Text triangle = "o Sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    write("bare.obj", triangle);
    CHECK(run("render bare.obj --resolution 9x9 --spp 4").status == 0);
    const std::vector<float> pixels = pixels_in("bare.exr");
    CHECK(std::ranges::min(pixels) > 0.05);
    CHECK(std::ranges::max(pixels) < 1);

    write("cloth.mtl", "newmtl Cloth\nmap_Kd weave.png\nmap_d holes.png\n");
    write("boat.obj", "mtllib cloth.mtl\nusemtl Cloth\n" + triangle);
    const Outcome outcome = run("info boat.obj --json");
    CHECK(outcome.status == 3);
    using Json = nlohmann::json;
    const Json json = Json::parse(outcome.out);
    CHECK(json.at("missing_files") == Json{"holes.png", "weave.png"});
    CHECK(json.at("objects") == Json{"Sail", "boat"});
    CHECK(json.at("units").at("size") == Json{1, 1, 0});
}

}  // namespace balmer::test
