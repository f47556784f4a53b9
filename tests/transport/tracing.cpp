// The ways of finding hits, and of sharing out samples, must not change the picture.

#include "balmer/accel/accelerator.hpp"
#include "balmer/import/import.hpp"
#include "balmer/prepare/prepared_scene.hpp"
#include "balmer/sampling/warps.hpp"

#include "estimate.hpp"

namespace balmer::test {
namespace {

const Text inside_camera = camera("position = [0, 0, 0.5], look_at = [0, 1, 0.5]", {8, 8});

/// A closed room, with triangles that pair in every way and some that do not.
const Text furnished_room =
    inside_camera + object("shape = 'box', min = [-2, -2, 0], max = [2, 2, 2], rotate = 17") +
    object("shape = 'sphere', center = [1, 0, 1], radius = 0.4") +
    object("shape = 'cylinder', from = [-1, 0, 0.2], to = [-1, 1, 1], radius = 0.2") +
    object(
        "shape = 'mesh', vertices = [[0, 1, 0.2], [1, 1, 0.2], [1.5, 1, 1.2], [0.5, 1, 1.2], "
        "[0, -1, 0.2], [1, -1, 0.3], [0.8, -1.2, 1], [0, -1, 1.5]], "
        "faces = [[1, 2, 0], [3, 0, 2], [4, 5, 6], [6, 7, 4], [0, 4, 7]]");

/// Out of sight, and too many to scan. Triangles that share no edges keep Embree from quads.
Text ballast(int lone_triangles) {
    Text text;
    for (int i = 0; i < 40; ++i)
        text += object(fmt::format("shape = 'sphere', center = [{}, 0, 9], radius = 0.1", i));
    for (int i = 0; i < lone_triangles; ++i) {
        text += object(
            "shape = 'mesh', vertices = [[0, 0, 8], [1, 0, 8], [0, 1, 8]], faces = [[0, 1, 2]]");
    }
    return text;
}

struct Traced {
    std::vector<Hit> hits;
    std::vector<Vec3f> points;
    std::size_t blocked_count = 0;
};

Traced traced(const Text& text, std::uint32_t count) {
    const PreparedScene prepared(import::read_scene(scene_folder().write("scene.toml", text)));
    const Accelerator accelerator(prepared.scene());
    std::vector<Segment> segments;
    segments.reserve(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const Sample u = draw(SampleKey::of(0, i), 0);
        segments.push_back({{u.third - 0.5F, u.fourth - 0.5F, 0}, sample_cap(u.pair, 2)});
    }
    Traced result{std::vector<Hit>(count)};
    accelerator.intersect(segments, result.hits);
    for (std::uint32_t i = 0; i < count; ++i) {
        REQUIRE(result.hits[i].object);
        result.points.push_back(prepared.scene().point_at(result.hits[i], 0).position);
        std::array<bool, 1> blocked{};
        segments[i].length = 1;
        accelerator.test_shadows({&segments[i], 1}, blocked);
        result.blocked_count += blocked[0] ? 1 : 0;
    }
    return result;
}

}  // namespace

TEST_CASE("a scan, Embree's quads and Embree's triangles find the same hits") {
    constexpr std::uint32_t count = 3001;
    const Traced expected = traced(furnished_room + ballast(60), count);
    for (const Text& scene : {furnished_room, furnished_room + ballast(0)}) {
        const Traced found = traced(scene, count);
        double furthest = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            REQUIRE(found.hits[i].object == expected.hits[i].object);
            REQUIRE(found.hits[i].location.triangle == expected.hits[i].location.triangle);
            furthest = worse(furthest, length(found.points[i] - expected.points[i]));
        }
        CHECK(furthest < 1e-4);
        CHECK(found.blocked_count == expected.blocked_count);
    }
}

TEST_CASE("noisy tiles take paths from quiet ones, and the mean is kept") {
    const Text scene =
        camera("position = [0, 0, 5], look_at = [0, 0, 0], up = [0, 1, 0], fov = 30", {32, 32}) +
        light("type = 'gradient', luminance = 1") +
        object("shape = 'cylinder', from = [0.7, 0.7, -9], to = [0.7, 0.7, 0], radius = 0.6",
               matte(0.9)) +
        object("shape = 'disc', center = [0.7, 0.7, -1], radius = 0.6", matte(0.9));
    // The first eight samples are shared out evenly.
    const Trials even(scene, 8, Paths::from_camera);
    const Trials uneven(scene, 64, Paths::from_camera);
    check_same_picture(uneven, even, 0.005);
    // Paths that move from the sky to the tube take more rays there.
    CHECK(uneven.rays() > 1.05 * 8 * even.rays());
}

}  // namespace balmer::test
