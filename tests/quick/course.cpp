#include "balmer/import/course.hpp"

#include "balmer/render/render.hpp"

#include "looking.hpp"

namespace balmer::test {
namespace {

model::Scene course(const Text& text) { return scene_of(text, "course.txt"); }

/// One pixel, which looks along +z from the origin.
Vec3f centre_of(const Text& text) {
    return whitted(course("film_resolution: 1 1\n" + text)).pixels[0];
}

Text error_in(const Text& text) {
    return message_of<InputError>([&] { course("max_depth: 1\n" + text); });
}

/// A wedge in front of a lit wall, with some triangles wound backwards.
Text wedge(unsigned backwards) {
    Text text = R"(film_resolution: 24 24
camera_fov_ha: 20
point_light: 9 9 9 2 0 7
sphere: 0 0 108 100
material: 0 0 0 0 0 0 0 0 0 0 1 1 1 1.3
max_vertices: 4
vertex: -1 -1 3
vertex: 1.1 -1 3
vertex: 0 1.2 3
vertex: 0.1 0 3.6
)";
    for (auto [a, b, c] : {std::array{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}) {
        if (backwards % 2 == 1) std::swap(b, c);
        backwards /= 2;
        text += fmt::format("triangle: {} {} {}\n", a, b, c);
    }
    return text;
}

}  // namespace

TEST_CASE("a course scene is known by its contents") {
    const Scratch folder;
    CHECK(import::is_scene(folder.write("a", "# A ball\n\nsphere:0 0 2 1#here")));
    CHECK(import::is_scene(folder.write("b.scn", "spere: 0 0 2 1\nbackground: 1 1 1\n")));
    CHECK(!import::is_scene(folder.write("c.txt", "Instrument: sphere\n400 1\n500 2\n")));
    CHECK(!import::has_phong_terms(folder.write("d.toml", "x = '''\nsphere: 1\n'''")));
    CHECK(course("sphere:0 0 2 1#here").objects.size() == 1);
}

TEST_CASE("the course's camera looks against camera_fwd, with +x to the right") {
    const model::Scene scene = course("background: 1 1 1\nsphere: 50 25 100 0.5");
    for (const auto look : {raster, whitted}) {
        const image::Picture picture = look(scene, {});
        REQUIRE(picture.size == Vec2i{640, 480});
        CHECK(picture.pixels[(240 - 60) * 640 + 320 + 120] == Vec3f{});
        CHECK(picture.pixels[(240 - 60) * 640 + 320 - 120] == Vec3f{1, 1, 1});
    }
}

TEST_CASE("the course's shading has each of its terms") {
    const auto ball = [](const char* material) {
        return fmt::format("material: {}\nsphere: 0 0 2 1\n", material);
    };
    const Text lamp = "point_light: 5 5 5 3 0 -3\n";
    CHECK(centre_of(ball(".5 0 0 0 0 0 0 0 0 0 0 0 0 1") + "ambient_light: .4 1 1").x ==
          within(1e-5, 0.2));
    CHECK(centre_of(ball("0 0 0 0 .5 0 0 0 0 0 0 0 0 1") + lamp).y ==
          within(1e-5, 0.5 * 0.2 * 0.8));
    CHECK(centre_of(ball("0 0 0 0 0 0 0 0 .5 3 0 0 0 1") + lamp).z ==
          within(1e-5, 0.5 * 0.2 * 0.512));
    CHECK(centre_of(ball("0 0 0 0 0 0 0 0 .5 0 0 0 0 1") + lamp).z == 0);
    CHECK(centre_of(ball("0 0 0 0 0 0 .5 0 0 0 0 0 0 1") + "background: .8 0 0").x ==
          within(1e-5, 0.4));
    CHECK(centre_of(ball("0 0 0 0 0 0 0 0 0 0 .5 0 0 1.5") + "background: .8 0 0").x ==
          within(1e-5, 0.2));
    CHECK(centre_of("sphere: 0 0 2 1\ndirectional_light: .5 0 0 0 3 4").x == within(1e-5, 0.4));
    CHECK(centre_of("sphere: 0 0 2 1\n" + lamp +
                    "material: 0 0 0 0 0 0 0 0 0 0 1 1 1 1\nsphere: 1.5 0 -1 .1")
              .x == 0);
    const auto spot = [](const char* angles) {
        return centre_of(fmt::format("sphere: 0 0 2 1\nspot_light: 1 0 0 0 0 0 0 3 4 {}", angles))
            .x;
    };
    CHECK(spot("40 50") == within(1e-5, 1));
    CHECK(spot("0 60") == within(1e-5, (0.8 - 0.5) / (1 - 0.5)));
    CHECK(spot("10 30") == 0);
}

TEST_CASE("vertex normals are blended in perspective") {
    const model::Scene scene = course(R"(film_resolution: 1 1
max_vertices: 3
max_normals: 2
vertex: -1 -1 1
vertex: -1 1 1
vertex: 1 0 9
normal: 0 0 -1
normal: 2 0 0
normal_triangle: 0 1 2 0 0 1
directional_light: 1 1 1 -1 0 0)");
    for (const auto look : {raster, whitted})
        CHECK(look(scene, {}).pixels[0].x == within(1e-4, std::sqrt(0.5)));
}

TEST_CASE("max_depth counts further rays, and a hall of glass comes to an end") {
    const Text hall =
        "ambient_light: 1 1 1\nmaterial: .1 0 0 0 0 0 .5 .5 .5 0 0 0 0 1\nsphere: 0 0 0 1\n";
    for (const int depth : {0, 1, 4}) {
        CHECK(centre_of(fmt::format("{}max_depth: {}", hall, depth)).x ==
              within(1e-5, 0.2 * (1 - std::pow(0.5, depth + 1))));
    }
    Text shells = "max_depth: 100\nbackground: 1 1 1\nmaterial: 0 0 0 0 0 0 1 1 1 0 1 1 1 1\n";
    for (int radius = 1; radius < 9; ++radius) shells += fmt::format("sphere: 0 0 0 {}\n", radius);
    CHECK(centre_of(shells).x == 1);
}

TEST_CASE("glass is the same however its triangles are wound") {
    const image::Picture outwards = whitted(course(wedge(0)));
    for (const unsigned backwards : {1, 6, 15})
        CHECK(difference_of(whitted(course(wedge(backwards))), outwards) < 1e-4);
    model::Scene scene = course(wedge(5));
    const model::Mesh& mesh = *get<std::shared_ptr<const model::Mesh>>(scene.objects.back().shape);
    CHECK(area_vector(Triangle::of(mesh.positions, 0, mesh.triangles[0])).z < 0);
}

TEST_CASE("paths light a course scene's matte surfaces as the course does") {
    const Text ball =
        "film_resolution: 1 1\ncamera_fov_ha: .01\nmaterial: 0 0 0 .5 .5 .5 0 0 0 0 0 0 0 "
        "1\nsphere: 0 0 2 1\n";
    const auto traced = [](const Text& text) {
        return mean_rgb(render(PreparedScene(course(text)), {.samples_per_pixel = 4096}).picture);
    };
    for (const char* lamp :
         {"point_light: 20 10 5 3 0 -3", "directional_light: .8 .4 .2 0 3 4",
          "spot_light: .64 .32 .16 0 0 0 0 0 1 10 20", "background: .64 .32 .16"}) {
        const Vec3d rgb = traced(ball + lamp);
        for (int channel = 0; channel < 3; ++channel)
            CHECK(rgb[channel] == within(0.02, 0.32 / (1 << channel)));
    }
    // A material that returns more than it gets is scaled down to return all of it.
    CHECK(traced("film_resolution: 1 1\nbackground: 1 1 1\nmaterial: 0 0 0 1 1 1 1 1 1 9 1 1 1 "
                 "1.5\nsphere: 0 0 2 1")
              .y == within(0.03, 1));
}

TEST_CASE("a mistake in a course scene is given with its line") {
    for (const auto& [text, message] : std::initializer_list<std::pair<Text, Text>>{
             {"spere: 0 0 2 1",
              R"(course.txt:2:1: unknown keyword "spere"; did you mean "sphere"?)"},
             {"sphere 0 0 2 1", ":2:1: a colon must follow"},
             {"sphere: 0 0 2", "expected a number, found nothing"},
             {"sphere: 0 0 2 1 1", ":2:17: expected the end of the line"},
             {"sphere: 0 0 2 -1", ":2:15: a radius must be"},
             {"sphere: 0 nan 2 1", "expected a finite number"},
             {"vertex: 0 0 0", "max_vertices must come before"},
             {"max_normals: 0\nnormal: 0 0 1", "max_normals allows only 0"},
             {"max_vertices: 1\nvertex: 0 0 0\ntriangle: 0 0 1", ":4:15: there is no vertex 1"},
             {"camera_fwd: 0 2 0", ":2:1: the up vector"},
             {"camera_up: 0 0 0", "cannot be zero"},
             {"camera_fov_ha: 90", "less than 90"},
             {"film_resolution: 60000 60000", "pixels"},
             {"point_light: -1 0 0 0 0 0", "a colour must be"},
             {"spot_light: 1 1 1 0 0 0 0 0 1 30 20", "second angle"},
             {"material: 0 0 0 0 0 0 0 0 0 0 1 1 1 0", "the index must be"},
             {"max_depth: 101", "from 0 to 100"},
             {"output_image:", "the name of a picture"}}) {
        CHECK_MESSAGE(contains(error_in(text), message), error_in(text));
    }
}

}  // namespace balmer::test
