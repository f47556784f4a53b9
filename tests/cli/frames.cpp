#include "running.hpp"

namespace balmer::test {
namespace {

/// From above, a pixel is 1 m wide at the ground if the field of view is 90°.
Text plan_view(const Text& camera_keys, const Text& rest) {
    return "camera = {position = [0, 0, 8], look_at = [0, 0, 0], up = [0, 1, 0], " + camera_keys +
           "}\nfilm = {resolution = [16, 16], filter = 'box'}\n" + rest + "\n";
}

Text glowing_slab(const Text& keys) {
    return "objects = [{shape = 'box', min = [-4, -4, -0.001], max = [4, 4, 0], material = "
           "{type = 'emissive', luminance = 1}, " +
           keys + "}]";
}

/// Of the pixel that looks at (2.5, 0.5).
void check_vector(const Shell& shell, const Text& file, const Text& layer, Vec2d expected) {
    const Channels channels = channels_in(shell / file);
    INFO(file, " ", layer);
    CHECK(std::abs(channels.at(layer + ".u")[7 * 16 + 10] - expected.x) < 2e-3);
    CHECK(std::abs(channels.at(layer + ".v")[7 * 16 + 10] - expected.y) < 2e-3);
}

const Text turntable =
    "render " BALMER_SOURCE_DIR "/scenes/turntable.toml --resolution 16x12 --spp 4 ";

}  // namespace

TEST_CASE_FIXTURE(Shell, "frames are numbered into their files' names, each once") {
    const Text printed = output_of(
        "render ball.toml --spp 1 --frames -2-3x4,2,11-10 -o 'a#1.###.exr' "
        "-o b%d.png --spectral c%04d.exr");
    CHECK(files() == Names{"ball.toml", "a#1.-02.exr", "a#1.002.exr", "a#1.010.exr", "a#1.011.exr",
                           "b-2.png", "b2.png", "b10.png", "b11.png", "c-002.exr", "c0002.exr",
                           "c0010.exr", "c0011.exr"});
    CHECK(contains(printed, "b2.png"));
    CHECK(printed.find("b2.png") == printed.rfind("b2.png"));
    output_of("render ball.toml --spp 1 --frames 7");
    output_of("render ball.toml --spp 1 -o '##.exr'");
    CHECK(exists(*this / "ball.0007.png"));
    CHECK(pixels_in("##.exr") == pixels_with("--spp 1 --frames 0"));
    CHECK(pixels_in("##.exr") != pixels_in("ball.0007.exr"));
}

TEST_CASE_FIXTURE(Shell, "a wrong list of frames, or one file for many, is refused") {
    for (const char* list : {"''", "1-", "1,", "1-9x0", "1.5", "3x2", "1-99999999999"})
        check_fails(Text("render ball.toml --frames ") + list, 2, "--frames takes");
    check_fails("render ball.toml --frames -1000000-1000000", 2, "limited to");
    for (const char* option : {"-o a.exr", "--spectral a.exr", "--checkpoint a"})
        check_fails(Text("render ball.toml --frames 1-2 ") + option, 2, "every frame");
}

TEST_CASE_FIXTURE(Shell, "a frame of a range is that frame alone, and says which it is") {
    write("tile.ppm", "P6 2 1 255\nabc~~~");
    const Text options =
        turntable + "--fps 23.976 --passes all --set 'objects.0.material.reflectance={image=\"" +
        (*this / "tile.ppm").string() + "\"}' ";
    output_of(options + "--frames 1475,10-12 -o r#.exr");
    output_of(options + "--frames 12 -o alone.exr");
    CHECK(read_file(*this / "r12.exr") == read_file(*this / "alone.exr"));
    const auto header = image::read_picture(*this / "r1475.exr").attributes;
    CHECK(get<int>(header.at("balmer/frame")) == 1475);
    CHECK(get<image::Ratio>(header.at("framesPerSecond")) == image::Ratio{24000, 1001});
    CHECK(get<image::TimeCode>(header.at("timeCode")).time_and_flags == 0x00010111);
    CHECK(contains(output_of("info " BALMER_SOURCE_DIR "/scenes/turntable.toml --json"),
                   "\"last_frame\": 49"));
}

TEST_CASE_FIXTURE(Shell, "finished frames are skipped or resumed, and parts of two never merge") {
    output_of(turntable + "--frames 1-2 -o a#.exr -o a#.png");
    const Text second = read_file(*this / "a2.exr");
    write("a1.exr", "left alone");
    remove(*this / "a2.png");
    output_of(turntable + "--frames 1-3 -o a#.exr -o a#.png --skip-existing");
    CHECK(read_file(*this / "a1.exr") == "left alone");
    CHECK(exists(*this / "a2.png"));
    CHECK(contains(output_of(turntable + "--frames 2-4 -o a#.exr --resume"), "a3.exr is finished"));
    CHECK(read_file(*this / "a2.exr") == second);
    CHECK(exists(*this / "a4.exr"));

    output_of(turntable + "--frames 1-2 --part 1/2 -o p#.exr");
    output_of(turntable + "--frames 2 --part 2/2 -o q#.exr");
    output_of("merge p2.exr q2.exr -o whole.exr");
    CHECK(run("merge p1.exr q2.exr -o mixed.exr").status == 3);
}

TEST_CASE_FIXTURE(Shell, "a signal stops the whole range") {
    Running render(*this, "render ball.toml --spp 1 --frames 1-100000 -o a#.exr");
    REQUIRE(comes_true([&] { return exists(*this / "a3.exr"); }));
    CHECK(render.stop_with(SIGTERM) == 128 + SIGTERM);
}

TEST_CASE_FIXTURE(Shell, "motion vectors point to the next frame and the last") {
    const Text call = "render s.toml --spp 1 --passes motion -o m#.exr --frames 500,1000,1001";
    write("s.toml",
          plan_view("fov = 90, shutter = [0, 0]",
                    glowing_slab("rotate = 0, keyframes = [{frame = 1000, rotate = 30000}]")));
    output_of(call);
    const auto turned = [](double degrees) {
        const Vec3d point{2.5, 0.5, 0};
        const Vec3d shift = rotation({0, 0, 1}, radians(degrees)).point(point) - point;
        return Vec2d{shift.x, shift.y};
    };
    check_vector(*this, "m500.exr", "forward", turned(30));
    check_vector(*this, "m500.exr", "backward", turned(-30));
    check_vector(*this, "m1000.exr", "forward", turned(-30) * -1);
    check_vector(*this, "m1001.exr", "forward", {});

    write("s.toml",
          plan_view(
              "shutter = [0, 0], keyframes = [{frame = 499, fov = 120}, {frame = 501, fov = 60}]",
              glowing_slab("scale = 1")));
    output_of(call);
    check_vector(*this, "m500.exr", "forward", Vec2d{2.5, 0.5} * (std::sqrt(3) - 1));
    check_vector(*this, "m500.exr", "backward", Vec2d{2.5, 0.5} * (1 / std::sqrt(3) - 1));
}

TEST_CASE_FIXTURE(Shell, "a late frame is blurred over its own shutter, and a step is not") {
    // Its right edge goes from x = 0 to 4 while frame 100 is exposed.
    const auto cover_with = [&](const Text& interpolation) {
        write("s.toml",
              plan_view("fov = 90",
                        glowing_slab(
                            "keyframes = [{frame = 100, translate = [-4, 0, 0], interpolation = '" +
                            interpolation + "'}, {frame = 101, translate = [0, 0, 0]}]")));
        output_of("render s.toml --spp 512 --frames 100 -o b.exr");
        const std::vector<float> green = channels_in(*this / "b.exr").at("G");
        return Vec2f{green[7 * 16 + 8], green[7 * 16 + 10]} * (1 / green[7 * 16 + 6]);
    };
    const Vec2f blurred = cover_with("linear");
    CHECK(std::abs(blurred.x - 0.875) < 0.02);
    CHECK(std::abs(blurred.y - 0.375) < 0.02);
    CHECK(cover_with("step") == Vec2f{});
}

TEST_CASE_FIXTURE(Shell, "automatic framing and exposure hold still over an animation") {
    write("s.toml", R"(film = {resolution = [16, 16]}
objects = [{shape = 'sphere', radius = 1, translate = [0, 0, 0], keyframes = [{frame = 9, translate = [9, 0, 0]}]}]
lights = [{type = 'uniform', luminance = 100, keyframes = [{frame = 9, luminance = 1}]}])");
    output_of("render s.toml --spp 4 --frames 0 -o f#.exr -o f#.png");
    output_of("render s.toml --spp 4 --frames 9 --passes Z -o f#.exr -o f#.png");
    const auto view_in = [&](const char* file) {
        return get<image::Matrix44>(
            image::read_picture(*this / file).attributes.at("worldToCamera"));
    };
    CHECK(view_in("f0.exr") == view_in("f9.exr"));
    CHECK(std::ranges::min(channels_in(*this / "f9.exr").at(".Z")) < 100);
    const auto corner_of = [&](const char* file) {
        return int{get<std::vector<std::uint8_t>>(image::read_image(*this / file).samples)[1]};
    };
    CHECK(corner_of("f0.png") > 5 * corner_of("f9.png"));
}

}  // namespace balmer::test
