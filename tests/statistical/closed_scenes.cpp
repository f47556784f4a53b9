// Scenes whose radiance is the same everywhere.

#include "rendering.hpp"

namespace balmer::test {
namespace {

Text seen_from_inside() {
    return camera("position = [0.2, -0.3, 0.1], look_at = [1, 1, 1], fov = 120", {8, 8});
}

Text seen_from_outside() {
    return camera("type = 'orthographic', height = 1, position = [0, -1.5, 0], look_at = [0, 0, 0]",
                  {8, 8});
}

/// The walls emit 1 cd/m².
double glowing_room(const Text& shape, const Text& surface, const Text& more = "") {
    const Text walls =
        emitter(shape + ", flip = true", "luminance = 1, surface = { " + surface + " }");
    return mean_luminance(rendered(seen_from_inside() + walls + more, {2048}));
}

const Text round_room = "shape = 'sphere', radius = 2";
const Text square_room = "shape = 'box', min = [-1, -2, -1], max = [2, 1, 3]";

constexpr std::array lossless_materials{"type = 'diffuse', reflectance = 1",
                                        "type = 'mirror'",
                                        "type = 'conductor', reflectance = 1",
                                        "type = 'conductor', reflectance = 1, roughness = 0.3",
                                        "type = 'conductor', reflectance = 1, roughness = 1",
                                        "type = 'glass'",
                                        "type = 'glass', roughness = 0.5",
                                        "type = 'glass', ior = 'SF11'",
                                        "type = 'glass', ior = 'SF11', roughness = 0.15",
                                        "type = 'glass', ior = 'BK7', roughness = 0.8",
                                        "type = 'coated', reflectance = 1",
                                        "type = 'coated', reflectance = 1, roughness = 0.5"};

/// Two shapes that fill most of the picture, so close that light passes between them too.
Text furnace_load(const Text& material) {
    return seen_from_outside() +
           object("shape = 'sphere', center = [-0.3, 0, 0], radius = 0.5", material) +
           object("shape = 'box', min = [0.21, -0.4, -0.5], max = [0.8, 0.4, 0.5]", material);
}

}  // namespace

TEST_CASE("inside walls that emit L and reflect a share r, the radiance is L / (1 - r)") {
    for (const Text& room : {round_room, square_room}) {
        for (const double reflectance : {0.0, 0.5, 0.95}) {
            INFO(room, ", reflecting ", reflectance);
            CHECK(glowing_room(room, matte(reflectance)) == within(0.005, 1 / (1 - reflectance)));
        }
        CHECK(glowing_room(room, "type = 'mirror', reflectance = 0.8") == within(0.005, 5));
    }
}

TEST_CASE("rooms of round shapes do not leak, squashed or moving") {
    for (const Text room : {"shape = 'cylinder', from = [0, -1, -2], to = [0, 1, 2], radius = 1.5",
                            "shape = 'sphere', radius = 1, scale = [1, -2, 3], rotate = [9, 0, 50]",
                            "shape = 'sphere', radius = 2, move = [0.5, 0, 0], spin = 90"}) {
        CAPTURE(room);
        CHECK(glowing_room(room, matte(0.7)) == within(0.005, 1 / 0.3));
    }
}

TEST_CASE("max_bounces gives the partial sums of that series") {
    for (const int bounces : {0, 1, 2, 5}) {
        CHECK(glowing_room(square_room, matte(0.8), bounce_limit(bounces)) ==
              within(0.003, (1 - std::pow(0.8, bounces + 1)) / 0.2));
    }
}

TEST_CASE("a point light at the centre of a sphere") {
    const Text scene = seen_from_inside() + object(round_room, matte(0.6)) +
                       light("type = 'point', position = [0, 0, 0], candela = 8");
    CHECK(mean_luminance(rendered(scene, {1024})) == within(0.003, 8.0 / 4 / exact_pi * 0.6 / 0.4));
}

TEST_CASE("lossless materials vanish in a white furnace, whether or not its light is sampled") {
    const Text sky = light("type = 'uniform', luminance = 1");
    for (const Text material : lossless_materials) {
        for (const Text& furnace : {sky, emitter(round_room + ", flip = true")}) {
            INFO(material, "\n", furnace);
            const Vec3d rgb = mean_rgb(rendered(furnace_load(material) + furnace, {4096}));
            CHECK(max_component(abs(rgb - Vec3d{1, 1, 1})) < 0.01);
        }
    }
}

TEST_CASE("inside glass, the furnace is brighter by the square of the index") {
    for (const Text glass : {"type = 'glass'", "type = 'glass', roughness = 0.5"}) {
        const Text scene = seen_from_inside() + object(round_room, glass) +
                           light("type = 'uniform', luminance = 1");
        CHECK(mean_luminance(rendered(scene, {1024})) == within(0.005, 2.25));
    }
}

TEST_CASE("a pane of glass passes (1 - R) / (1 + R)") {
    const Text scene =
        seen_from_outside() +
        object("shape = 'box', min = [-1, 0, -1], max = [1, 0.1, 1]", "type = 'glass', ior = 3") +
        emitter("shape = 'disc', center = [0, 1, 0], normal = [0, -1, 0], radius = 2");
    CHECK(mean_luminance(rendered(scene, {16384})) == within(0.003, 0.75 / 1.25));
}

}  // namespace balmer::test
