// Light paths must change the noise and nothing else.

#include "estimate.hpp"

namespace balmer::test {
namespace {

const Text room_view = "position = [0.1, -0.9, 0.7], look_at = [0, 0, 0.4], ";
const Text plain_room_camera = camera(room_view + "fov = 70", {12, 12});

Text room_of(const Text& material = "type = 'diffuse', reflectance = { rgb = [0.6, 0.5, 0.4] }") {
    return object("shape = 'box', min = [-1, -1, 0], max = [1, 1, 1.5]", material);
}

/// It faces a wall that is out of sight, which calls for guided paths. Both lamps are wide enough
/// for camera paths to do without them.
const Text sconce = emitter(
    "shape = 'disc', center = [-0.5, -0.6, 1], normal = [-1, 0, 0], radius = 0.35", "lumens = 10");
const Text ceiling_lamp =
    emitter("shape = 'rectangle', corner = [-0.5, -0.8, 1.49], edges = [[0, 1, 0], [1, 0, 0]]",
            "lumens = 10");
const Text ball_shape = "shape = 'sphere', center = [0.1, 0.1, 0.4], radius = 0.3";
const Text side_mirror =
    object("shape = 'rectangle', corner = [0.95, -0.9, 0.1], edges = [[-0.3, 1.8, 0], [0, 0, 1.2]]",
           "type = 'mirror', reflectance = 0.9");
const Text casters = object(ball_shape, "type = 'glass'") + side_mirror;

/// An octahedron, whose shading normals stray far from its facets'.
const Text smooth_mesh =
    "shape = 'mesh', smooth = true, scale = 0.4, translate = [0, 0.1, 0.45], rotate = 20, "
    "vertices = [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]], faces = "
    "[[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4], [1, 0, 5], [2, 1, 5], [3, 2, 5], [0, 3, 5]]";

void check_same_without_light_paths(const Text& scene, double precision,
                                    std::uint32_t samples = 24) {
    const Trials with(scene, samples);
    const Trials without(scene, 2 * samples, Paths::from_camera);
    // For each sample, light paths must have added rays.
    CHECK(2 * with.rays() > 1.1 * without.rays());
    check_same_picture(with, without, precision);
}

/// Both kinds of light path, a fog and merging, at any size and place.
Text misty_room(double scale = 1, Vec3d offset = {}) {
    const auto at = [&](Vec3d point) { return triple(point * scale + offset); };
    const auto box = [&](Vec3d lower, Vec3d upper) {
        return fmt::format("shape = 'box', min = {}, max = {}", at(lower), at(upper));
    };
    return camera(fmt::format("position = {}, look_at = {}, fov = 70", at({0.1, -0.9, 0.7}),
                              at({0, 0, 0.4})),
                  {24, 20}) +
           object(box({-1, -1, 0}, {1, 1, 1.5})) +
           object(box({-1, -1, 0}, {1, 1, 1.5}),
                  fmt::format("type = 'medium', scattering = {}", 0.3 / scale)) +
           object(box({-0.3, 0, 0}, {0.3, 0.4, 0.5}), "type = 'glass', ior = 'SF11'") +
           light(fmt::format("type = 'point', position = {}, candela = {}", at({-0.95, -0.5, 1}),
                             square(scale)));
}

}  // namespace

TEST_CASE("aimed light paths keep the mean, whatever casts and receives the caustic") {
    for (const Text& things :
         {room_of() + casters,
          room_of() + object(ball_shape, "type = 'glass', ior = 'SF11', absorption = 1"),
          room_of() + object(smooth_mesh, "type = 'glass'"),
          room_of() + object(smooth_mesh, "type = 'mirror'"),
          room_of() + object(smooth_mesh, matte(0.9)) + side_mirror,
          room_of() + object(ball_shape, "type = 'glass', scattering = 4, anisotropy = 0.8"),
          room_of() + object(ball_shape, "type = 'glass', ior = 'SF11', roughness = 0.4") +
              side_mirror,
          room_of("type = 'coated', reflectance = 0.6"),
          room_of("type = 'coated', reflectance = 0.6, roughness = 0.3") + casters,
          room_of("type = 'conductor', reflectance = 0.6, roughness = 0.5") + casters}) {
        CAPTURE(things);
        check_same_without_light_paths(plain_room_camera + ceiling_lamp + things, 0.015);
    }
}

TEST_CASE("guided light paths keep the mean") {
    for (const Text& things :
         {room_of(), room_of() + casters, room_of() + object(smooth_mesh, matte(0.9)),
          room_of() + object(ball_shape, "type = 'glass', roughness = 0.6"),
          room_of() + bounce_limit(2),
          room_of() + light("type = 'point', position = [0.9, -0.8, 0.3], candela = 1"),
          room_of("type = 'coated', reflectance = 0.6, roughness = 0.3"),
          room_of("type = 'conductor', reflectance = 0.6, roughness = 0.7")}) {
        CAPTURE(things);
        check_same_without_light_paths(plain_room_camera + sconce + things, 0.02);
    }
    const Text fog =
        room_of("type = 'medium', scattering = { rgb = [0.2, 0.3, 0.5] }, anisotropy = 0.3");
    check_same_without_light_paths(plain_room_camera + sconce + room_of() + fog, 0.02, 72);
}

TEST_CASE("light paths join every camera") {
    const Text box = "filter = 'box'";
    for (const auto& [keys, film] : std::vector<std::pair<Text, Text>>{
             {"fov = 70, aperture = 0.15, focus_distance = 0.4", box},
             {"type = 'orthographic', height = 0.5", box},
             {"type = 'orthographic', height = 0.4, aperture = 0.1, focus_distance = 0.1", box},
             {"type = 'fisheye', fov = 150", ""},
             {"type = 'fisheye', fov = 100, fills_frame = true", box},
             {"type = 'panorama'", "filter = { type = 'triangle', radius = 3 }"},
             {"type = 'panorama', layout = 'equal-area'",
              "filter = { type = 'triangle', radius = 3 }"},
             {"fov = 70, chromatic_aberration = 0.4", box},
             {"fov = 70, end = { position = [-0.5, -0.7, 0.3], look_at = [0.5, 0, 0.4] }", box},
             {"fov = 70", "crop = [[0.25, 0.5], [0.9, 1]]"},
             {"fov = 70", "filter = 'lanczos'"}}) {
        const Text view = camera(room_view + keys, {12, 12}, film);
        CAPTURE(view);
        check_same_without_light_paths(view + room_of() + casters + sconce + ceiling_lamp, 0.03);
    }
}

TEST_CASE("with light paths, 1, 2 and 5 threads give the same bits") {
    const image::Picture alone = rendered(misty_room(), {.samples = 37});
    CHECK(mean_luminance(alone) > 0.01);
    for (const int threads : {2, 5}) {
        CHECK((rendered(misty_room(), {.samples = 37, .threads = threads}).pixels == alone.pixels));
    }
}

TEST_CASE("with light paths, a scene looks the same 10 km away, and 1000 times larger or smaller") {
    // The same random numbers are used, so the pictures differ by far less than their noise.
    const Moments here = moments_of(rendered(misty_room(), {32}));
    for (const Text& scene :
         {misty_room(1, {6000, -8000, 500}), misty_room(1000), misty_room(0.001)}) {
        CAPTURE(scene);
        const Moments there = moments_of(rendered(scene, {32}));
        CHECK(there.total == within(0.001, here.total));
        CHECK(std::hypot(there.centre.x - here.centre.x, there.centre.y - here.centre.y) < 0.01);
    }
}

TEST_CASE("a light path sees the same pixel filter as a camera path") {
    // A sharp-edged beam, straight from above or by way of a sheet that does not bend it.
    const Text beam = object("shape = 'disc', radius = 20", matte(1)) +
                      light(
                          "type = 'spot', position = [0.3, 0, 10], direction = [0, 0, -1], angle = "
                          "15, softness = 0, candela = 1");
    const Text sheet =
        object("shape = 'disc', center = [0, 0, 9], radius = 1", "type = 'glass', ior = 1");
    for (const Text filter :
         {"'box'", "'gaussian'", "'mitchell'", "{ type = 'box', radius = 0.3 }"}) {
        CAPTURE(filter);
        const Text view = camera(
            "type = 'orthographic', height = 8, position = [0, 0, 1], look_at = [0, 0, 0], up = "
            "[0, 1, 0]",
            {8, 8}, "filter = " + filter);
        const Trials found(view + beam + sheet, 16);
        const Trials expected(view + beam, 256, Paths::from_camera);
        const auto spread = [](const image::Picture& p) { return moments_of(p).variance.x; };
        check_agreement(found.of(spread), expected.of(spread), 0.01);
        check_agreement(found.luminance(), expected.luminance(), 0.005);
    }
}

TEST_CASE("guided light paths bring the sun in through a window") {
    const Text walls = "type = 'diffuse', reflectance = 0.6";
    const Text hut =
        object("shape = 'rectangle', corner = [-1, -1, 0], edges = [[2, 0, 0], [0, 2, 0]]", walls) +
        object("shape = 'rectangle', corner = [-1, 1, 0], edges = [[2, 0, 0], [0, 0, 1.5]]",
               walls) +
        object("shape = 'disc', center = [0, 0, 1.5], radius = 6, inner_radius = 0.25", walls);
    for (const Text& sky :
         {light("type = 'distant', direction = [0.2, -0.5, -1], lux = 100"),
          light("type = 'distant', direction = [0.2, -0.5, -1], lux = 100, diameter = 10")}) {
        CAPTURE(sky);
        check_same_without_light_paths(plain_room_camera + hut + sky, 0.03, 128);
    }
}

TEST_CASE("a scene with no use for light paths traces none") {
    const Text outdoors = plain_room_camera + object("shape = 'plane'");
    for (const Text& scene : {outdoors + ceiling_lamp,
                              outdoors + light("type = 'distant', direction = [1, 1, -1], lux = 1"),
                              outdoors + casters + light("type = 'gradient', luminance = 1")}) {
        CAPTURE(scene);
        CHECK(Trials(scene, 4).rays() == Trials(scene, 4, Paths::from_camera).rays());
    }
}

}  // namespace balmer::test
