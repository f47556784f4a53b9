#include "balmer/sampling/random_stream.hpp"

#include "depths.hpp"
#include "looking.hpp"
#include "threads.hpp"

namespace balmer::test {
namespace {

const Text overhead = "position = [0, 0, 2], look_at = [0, 0, 0], up = [0, 1, 0]";

/// Every shape, an instance, motion, holes and a hidden object.
Text crowd() {
    return object("shape = 'plane'") +
           object("shape = 'sphere', center = [0, 0, 1], radius = 0.7") +
           object(
               "shape = 'cylinder', from = [1, -1, 0], to = [2, 1, 2], radius = 0.3, caps = "
               "false") +
           object(
               "shape = 'disc', center = [-1, -1, 1], normal = [1, -2, 1], radius = 0.6, "
               "inner_radius = 0.2") +
           object(
               "shape = 'paraboloid', vertex = [-2, 1, 0.5], axis = [0, -1, 1], focal_length = "
               "0.2, radius = 0.6") +
           object("shape = 'box', min = [-9, -9, 0], max = [-2.5, 9, 3], move = [0, 0, 0.5]") +
           object(
               "shape = 'sphere', center = [0, -2, 1], radius = 0.5, visible = { camera = false "
               "}") +
           object("shape = 'rectangle', corner = [0, -1.5, 0], edges = [[2, 0, 0], [0, 0, 2]]",
                  "type = 'diffuse', opacity = { checker = [0, 1], tiles = 3 }") +
           object("shape = 'sphere', center = [-1, -2, 0.4], radius = 0.4",
                  "type = 'diffuse', opacity = { checker = [0, 1], tiles = 3 }") +
           R"(
[[groups.pair.objects]]
shape = "box"
min = [0, 0, 0]
max = [0.4, 0.4, 0.4]
[[groups.pair.objects]]
shape = "sphere"
center = [0, 0, 0.7]
radius = 0.2
[[instances]]
group = "pair"
translate = [1, -2.5, 0.1]
scale = [-1, 2, 1]
[[instances]]
group = "pair"
translate = [-1, 1, 1.5]
spin = 40
)";
}

quick::RasterImage drawn(const Text& scene) {
    const PreparedScene prepared(scene_of(scene));
    return quick::Rasteriser(prepared).draw(quick::Viewpoint::of(prepared));
}

}  // namespace

TEST_CASE("raster and traced depth agree from all sides, with one set-up") {
    for (const char* lens : {"fov = 70", "type = 'orthographic', height = 6"}) {
        const PreparedScene prepared(
            scene_of(camera(fmt::format("position = [0.3, -5, 2], look_at = [0, 0, 1], {}", lens),
                            {203, 150}) +
                     crowd()));
        const quick::Rasteriser rasteriser(prepared);
        for (int turn = 0; turn < 6; ++turn) {
            quick::Viewpoint viewpoint = quick::Viewpoint::of(prepared);
            const Transformd orbit = translation({0, 5, 0}) * rotation({0, 0, 1}, turn) *
                                     translation({0, -5 + 0.8 * turn, 0});
            viewpoint.render_from_camera = cast<float>(orbit) * viewpoint.render_from_camera;
            viewpoint.region = {{turn, -turn}, {203 - 7 * turn, 150}};
            INFO(lens, " ", turn);
            CHECK(depth_agreement(rasteriser.draw(viewpoint), rasteriser.trace(viewpoint)) >=
                  0.999);
        }
    }
}

TEST_CASE("a floor that runs behind the camera is clipped, and has the distances of a plane") {
    const quick::RasterImage image = drawn(
        camera("position = [0, 0, 0.01], look_at = [0, 1, 0.01], fov = 90", {9, 40}) +
        object(
            "shape = 'rectangle', corner = [-1e4, -1e4, 0], edges = [[2e4, 0, 0], [0, 2e4, 0]]"));
    for (int y = 0; y < 40; ++y) {
        const double drop = (y + 0.5 - 20) / 20;
        const float distance = image.distances[y * 9 + 4];
        if (drop < 0) CHECK(distance == infinity);
        if (drop > 0) CHECK(distance == within(1e-4, 0.01 / drop * std::hypot(1, drop)));
    }
}

TEST_CASE("triangles that meet leave no pixel between them") {
    // Corners on pixel centres put many centres exactly on edges.
    constexpr int side = 12;
    for (const float jitter : {0.0F, 0.4F}) {
        RandomStream random({}, 0);
        Text vertices;
        Text faces;
        for (int y = 0; y <= side; ++y) {
            for (int x = 0; x <= side; ++x) {
                const auto place = [&](int i) {
                    return 4 * (i - side / 2.0 + jitter * random.next()) + 0.5;
                };
                vertices += fmt::format("[{},{},0],", place(x), place(y));
                const int i = y * (side + 1) + x;
                if (x < side && y < side)
                    faces += fmt::format("[{},{},{}],[{},{},{}],", i, i + 1, i + side + 2, i,
                                         i + side + 1, i + side + 2);
            }
        }
        const quick::RasterImage image = drawn(
            camera(overhead + ", type = 'orthographic', height = 32", {32, 32}) +
            object(fmt::format("shape = 'mesh', vertices = [{}], faces = [{}]", vertices, faces)));
        CHECK(
            std::ranges::all_of(image.distances, [](float d) { return std::abs(d - 2) < 1e-5F; }));
    }
}

TEST_CASE("a texture on a receding floor is in perspective") {
    // Row y sees the floor 200 / (y + 0.5 - 200) ahead, and the squares are 1 long.
    const quick::RasterImage image =
        drawn(camera("position = [0.5, 0, 1], look_at = [0.5, 1, 1], fov = 90", {1, 400}) +
              object("shape = 'rectangle', corner = [-4, -4, 0], edges = [[16, 0, 0], [0, 16, 0]]",
                     "type = 'diffuse', reflectance = { checker = [1, 0], tiles = 16 }"));
    for (int y = 218; y < 400; ++y) {
        const auto square = static_cast<int>(200 / (y + 0.5 - 200));
        CHECK_MESSAGE((image.colours[y].y > 0.1F) == (square % 2 == 0), y);
    }
}

TEST_CASE("surfaces keep their colours under any lamp, or none") {
    const Text card =
        camera(overhead, {1, 1}) +
        object("shape = 'plane'", "type = 'diffuse', reflectance = { rgb = [0.2, 0.5, 0.7] }");
    for (const Text& lamp : {Text(), light("type = 'distant', direction = [0, 0, 1], lux = 1e5")}) {
        const Vec3f colour = drawn(card + lamp).colours[0];
        CHECK(colour.x / colour.y == within(0.05, 0.2 / 0.5));
        CHECK(colour.z / colour.y == within(0.05, 0.7 / 0.5));
        CHECK(colour.y == within(0.5, 0.5));
    }
}

TEST_CASE("fisheyes and panoramas see a ball from within") {
    const Text ball = object("shape = 'sphere', center = [0, 0, 2], radius = 3");
    for (const float distance :
         drawn(camera(overhead + ", type = 'panorama'", {8, 4}) + ball).distances)
        CHECK(distance == within(1e-5, 3));
    const quick::RasterImage round = drawn(camera(overhead + ", type = 'fisheye'", {9, 9}) + ball);
    CHECK(round.distances[40] == within(1e-5, 3));
    CHECK(round.distances[0] == infinity);
}

TEST_CASE("thousands of instances are all drawn") {
    Text scene =
        camera(overhead + ", type = 'orthographic', height = 50", {50, 50}) +
        "[[groups.tile.objects]]\nshape = 'box'\nmin = [0.1, 0.1, 0]\nmax = [0.9, 0.9, 1]\n";
    for (int i = 0; i < 2500; ++i)
        scene += fmt::format("[[instances]]\ngroup = 'tile'\ntranslate = [{}, {}, 0]\n",
                             i % 50 - 25, i / 50 - 25);
    CHECK(std::ranges::all_of(drawn(scene).distances,
                              [](float d) { return std::abs(d - 1) < 1e-5F; }));
}

TEST_CASE("both quick looks cover a disc's area, and leave holes for the sky and holdouts") {
    const model::Scene scene = scene_of(
        camera(overhead + ", type = 'orthographic', height = 4", {16, 16}, "transparent = true") +
        object("shape = 'disc', radius = 1.5") +
        object("shape = 'disc', center = [0, 0, 1], radius = 0.5, holdout = true") +
        light("type = 'uniform', luminance = 1"));
    for (const auto look : {raster, whitted}) {
        const std::vector<float> alpha = look(scene, {.samples_per_pixel = 64}).alpha;
        CHECK(std::ranges::fold_left(alpha, 0.0, std::plus{}) / 16 == within(0.005, exact_pi * 2));
    }
}

TEST_CASE("quick looks do not depend on the number of threads") {
    const model::Scene scene =
        scene_of(camera("position = [0, -5, 2], look_at = [0, 0, 1]", {70, 50}) + crowd() +
                 light("type = 'uniform', luminance = 1"));
    for (const auto look : {raster, whitted}) {
        const auto pixels = [&] { return look(scene, {.samples_per_pixel = 2}).pixels; };
        CHECK((on_threads(1, pixels) == on_threads(4, pixels)));
    }
}

}  // namespace balmer::test
