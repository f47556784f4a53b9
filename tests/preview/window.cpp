// Drives the real window under Xvfb, and reads the screen.

#include "closeness.hpp"
#include "desktop.hpp"
#include "text_edits.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// Under a uniform sky, a convex thing's luminance is the sky's times its reflectance.
constexpr const char* card_scene = R"([camera]
position = [0, -4, 0]
look_at = [0, 0, 0]
[film]
resolution = [80, 45]
exposure = -2
[[objects]]
shape = "mesh"
file = "card.obj"
material = { type = "diffuse", reflectance = 0.25 }
[[lights]]
type = "uniform"
luminance = 2
)";

Text card(double half, double y) {
    return fmt::format(
        "v -{0} {1} -{0}\nv {0} {1} -{0}\nv {0} {1} {0}\nv -{0} {1} {0}\nf 1 2 3 4\n", half, y);
}

// The picture is enlarged ten times. The card is 150 pixels wide on the screen.
constexpr Vec2i middle{400, 225}, beside{560, 130}, top_edge{700, 12};

// sRGB of 2 and 0.5 cd/m² at -2 stops.
constexpr int sky_level = 188, card_level = 99;

class Preview {
public:
    explicit Preview(const Text& options = "") {
        shell.write("scene.toml", card_scene);
        shell.write("card.obj", card(0.5, 0));
        shell.write("out", "");
        shell.write("errors", "");
        desktop.point_at({-50, -50});
        program.emplace(shell,
                        "render scene.toml --preview --spp 32 " + options + " >out 2>errors #");
        wait_until_done();
    }

    void wait_until_done() const {
        REQUIRE(comes_true([&] { return desktop.has_title("32 spp, done"); }));
    }

    bool comes_to_show(Vec2i place, int grey) const {
        return comes_true([&] {
            return max_component(abs(
                       cast<float>(desktop.colour_at(place) - Vec3<int>{grey, grey, grey}))) <= 5;
        });
    }

    /// With no window manager, keys go to the window under the pointer.
    void press(const Text& keys) const { desktop.act("key " + keys); }

    /// What the key prints, which ends with `end`.
    Text printed_by(const Text& key, const Text& end) const {
        const std::size_t before = read_file(shell / "out").size();
        press(key);
        Text text;
        REQUIRE(comes_true([&] {
            text = read_file(shell / "out").substr(before);
            return contains(text, end) && text.ends_with('\n');
        }));
        return text;
    }

    Text camera() const { return printed_by("c", "# Or"); }
    bool comes_to_say(const Text& words) const {
        return comes_true([&] { return contains(read_file(shell / "errors"), words); });
    }

    Desktop desktop;
    Shell shell;
    std::optional<Running> program;
};

double number_after(const Text& text, const Text& start) {
    return std::stod(text.substr(text.find(start) + start.size()));
}

}  // namespace

TEST_CASE("the window shows the light, exposed, in false colour and in figures") {
    Preview preview("--white-balance D65");
    CHECK(preview.comes_to_show(middle, card_level));
    CHECK(preview.comes_to_show(beside, sky_level));

    preview.desktop.point_at(middle + Vec2i{-20, 30});
    const Text spectrum = preview.printed_by("l", "\n830,");
    CHECK(number_after(spectrum, ": ") == within(0.01, 0.5));
    // D65 is 100 at 560 nm and 117 at 450, and its integral with the observer's y is 10567.
    const double unit = 0.5 / (683 * 10567);
    CHECK(number_after(spectrum, "\n560,") == within(0.04, 100 * unit));
    CHECK(number_after(spectrum, "\n450,") == within(0.04, 117 * unit));
    // The pointer has pushed the plot to the right, where its bar for 450 nm is blue.
    CHECK(comes_true([&] {
        const Vec3<int> bar = preview.desktop.colour_at({447, 395});
        return bar.z > bar.y + 60;
    }));

    preview.press("m minus minus minus minus");
    CHECK(preview.comes_to_show(beside, card_level));
    preview.press("0");
    CHECK(preview.comes_to_show(beside, sky_level));

    preview.press("f");
    CHECK(comes_true([&] {
        const Vec3<int> dark = preview.desktop.colour_at(middle);
        const Vec3<int> light = preview.desktop.colour_at(beside);
        return dark.z > dark.y + 30 && light.x > light.z + 30;
    }));
    preview.press("f h");
    CHECK(preview.comes_to_show({14, 14}, sky_level / 8));
    preview.press("q");
    CHECK(preview.program->stop_with(0) == 0);
    CHECK(preview.shell.files() == Names{"ball.toml", "card.obj", "errors", "out", "scene.toml"});
}

TEST_CASE("the camera is steered, and its printed table renders the picture that is saved") {
    Preview preview;
    preview.desktop.drag(3, middle, beside);
    preview.desktop.act("key m");
    CHECK(preview.comes_to_show(beside, card_level));
    CHECK(preview.comes_to_show(middle, sky_level));
    preview.press("r");
    CHECK(preview.comes_to_show(middle, card_level));

    // A quarter of a degree for each pixel.
    preview.desktop.drag(1, middle, middle + Vec2i{120, 0});
    CHECK(contains(preview.camera(), "position = [-2, -3.4641, 0]"));
    preview.desktop.act("click 4");
    CHECK(number_after(preview.camera(), "position = [") == doctest::Approx(-1.8));
    preview.desktop.act("keydown ctrl click 4 keyup ctrl");
    CHECK(number_after(preview.camera(), "fov = ") ==
          doctest::Approx(2 * std::atan(0.9 * std::tan(radians(20))) / radians(1)));

    // The card's left side is now the nearer.
    preview.desktop.point_at(middle - Vec2i{60, 0});
    preview.desktop.act("click 1 key bracketright");
    const Text camera = preview.camera();
    const double slope = 59.5 / 225 * 0.9 * std::tan(radians(20));
    CHECK(number_after(camera, "focus_distance = ") ==
          doctest::Approx(3.6 / (1 + slope * std::tan(radians(30)))).epsilon(1e-3));

    // By the time of another answer, the title is of the new picture.
    CHECK(preview.camera() == camera);
    preview.wait_until_done();
    preview.shell.write("scene.png", "earlier work");
    preview.press("plus plus");
    CHECK(preview.comes_to_show(top_edge, 228));
    CHECK(preview.printed_by("s", ".png") == "wrote scene-2.exr\nwrote scene-2.png\n");
    CHECK(preview.printed_by("s", ".png") == "wrote scene-3.exr\nwrote scene-3.png\n");
    CHECK(read_file(preview.shell / "scene.png") == "earlier work");
    const image::Image png = image::read_image(preview.shell / "scene-2.png");
    CHECK(std::abs(get<std::vector<std::uint8_t>>(png.samples)[1] - 228) <= 5);

    const Text rest = Text(card_scene).substr(Text(card_scene).find("[film]"));
    preview.shell.write("pasted.toml", camera + rest);
    preview.shell.output_of("render pasted.toml -o pasted.exr --spp 32");
    const image::Picture saved = image::read_picture(preview.shell / "scene-2.exr");
    const image::Picture pasted = image::read_picture(preview.shell / "pasted.exr");
    REQUIRE(saved.size == pasted.size);
    double worst = 0;
    for (std::size_t i = 0; i < saved.pixels.size(); ++i) {
        worst = worse(worst, std::abs(saved.pixels[i].y * saved.white_luminance.value() -
                                      pasted.pixels[i].y * pasted.white_luminance.value()));
    }
    // An edge that was a tenth of a pixel out would differ by 0.15 cd/m².
    CHECK(worst < 0.15);
    const auto matrix_of = [](const image::Picture& picture) {
        return get<image::Matrix44>(picture.attributes.at("worldToCamera"));
    };
    for (int i = 0; i < 16; ++i)
        CHECK(matrix_of(saved)[i] == doctest::Approx(matrix_of(pasted)[i]).epsilon(1e-4));
    CHECK(preview.program->stop_with(SIGINT) == 128 + SIGINT);
}

TEST_CASE("the window follows the scene's files, and outlives a broken save") {
    const Preview preview;
    const auto shows_error = [&] {
        const Vec3<int> colour = preview.desktop.colour_at({3, 3});
        return colour.x > 100 && colour.y < 40;
    };
    preview.desktop.point_at(top_edge);
    preview.desktop.act("key m click 5");
    const Text steered = preview.camera();

    preview.shell.write("card.obj", card(1.5, 0));
    CHECK(preview.comes_to_show(beside, card_level));
    CHECK(preview.camera() == steered);

    preview.shell.write("scene.toml", replaced(card_scene, "luminance", "lumanince"));
    CHECK(preview.comes_to_say("scene.toml:13:1: "));
    CHECK(comes_true(shows_error));
    CHECK(preview.comes_to_show(beside, card_level));

    // The mistake is now in a file that the scene has never been read with.
    preview.shell.write("next.toml", replaced(card_scene, "card.obj", "late.obj"));
    rename(preview.shell / "next.toml", preview.shell / "scene.toml");
    CHECK(preview.comes_to_say("late.obj"));
    preview.shell.write("late.obj", card(0.5, 0));
    CHECK(preview.comes_to_show(beside, sky_level));
    CHECK(!shows_error());
    CHECK(preview.camera() == steered);

    preview.shell.write("scene.toml", replaced(card_scene, "[0, -4, 0]", "[0, -40, 0]"));
    CHECK(preview.comes_to_show(middle + Vec2i{50, 0}, sky_level));
    CHECK(contains(preview.camera(), "position = [0, -40, 0]"));
}

TEST_CASE("a scene that is broken from the start is bad input") {
    const Desktop desktop;
    const Shell shell;
    shell.write("scene.toml", "[camera\n");
    shell.check_fails("render scene.toml --preview", 3, "scene.toml:1");
}
