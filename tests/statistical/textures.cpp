// Which way round textures and skies lie.

#include "rendering.hpp"

namespace balmer::test {
namespace {

/// A wall that fills the picture, with u to the right and v upwards, under a white sky.
image::Picture wall_of(const Text& texture, Vec2i resolution = {2, 2}) {
    const Text view =
        "type = 'orthographic', height = 2, position = [0, -1, 0], look_at = [0, 0, 0]";
    const Text wall = "shape = 'rectangle', corner = [-1, 0, -1], edges = [[2, 0, 0], [0, 0, 2]]";
    return rendered(camera(view, resolution) + light("type = 'uniform', luminance = 1") +
                        object(wall, "type = 'diffuse', reflectance = " + texture),
                    {4096});
}

void check_pixels(const image::Picture& picture, const std::vector<Vec3f>& expected) {
    REQUIRE(picture.pixels.size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const Vec3f found = picture.pixels[i];
        INFO("pixel ", i, " is ", found.x, ", ", found.y, ", ", found.z);
        CHECK(length(found - expected[i]) < 0.005);
    }
}

constexpr Vec3f grey(float value) { return {value, value, value}; }

constexpr Vec3f reddish{0.7F, 0.2F, 0.1F};
constexpr Vec3f greenish{0.2F, 0.6F, 0.2F};
constexpr Vec3f bluish{0.1F, 0.2F, 0.7F};

/// A texture of those three colours and grey, in reading order.
Text quarters(const Text& more = "") {
    write_texels("quarters.exr", {2, 2}, [](int x, int y) {
        return y == 0 ? (x == 0 ? reddish : greenish) : (x == 0 ? bluish : grey(0.5F));
    });
    return "{ image = 'quarters.exr', interpolate = false" + more + " }";
}

}  // namespace

TEST_CASE("a checker starts with its first colour, where u and v are 0") {
    const Vec3f a = grey(0.2F);
    const Vec3f b = grey(0.8F);
    check_pixels(wall_of("{ checker = [0.2, 0.8], tiles = 2 }"), {b, a, a, b});
    check_pixels(wall_of("{ checker = [0.2, 0.8], tiles = [2, 1] }"), {a, b, a, b});
    check_pixels(wall_of("{ checker = [0.2, 0.8], tiles = [2, 1], offset = [-1, 0] }"),
                 {b, a, b, a});
}

TEST_CASE("a picture on a wall is upright, unmirrored and in its own colours") {
    check_pixels(wall_of(quarters()), {reddish, greenish, bluish, grey(0.5F)});
    check_pixels(wall_of(quarters(", offset = [0.5, 0]")), {greenish, reddish, grey(0.5F), bluish});
    check_pixels(wall_of(quarters(", offset = [0, 0.5], wrap = 'black'")),
                 {{}, {}, reddish, greenish});
}

TEST_CASE("an 8-bit picture is sRGB unless it is said to be linear") {
    scene_folder().write("grey.pgm", "P5 1 1 255\n\x80");
    check_pixels(wall_of("{ image = 'grey.pgm' }", {1, 1}), {grey(0.2159F)});
    check_pixels(wall_of("{ image = 'grey.pgm', encoding = 'linear' }", {1, 1}), {grey(0.502F)});
}

TEST_CASE("a product of textures keeps the colour of either") {
    const std::vector halved{reddish / 2, greenish / 2, bluish / 2, grey(0.25F)};
    check_pixels(wall_of("{ product = [" + quarters() + ", 0.5] }"), halved);
    check_pixels(wall_of("{ product = [0.5, " + quarters() + "] }"), halved);
}

TEST_CASE("a sky has +x in its middle and its zenith on top, and turns anticlockwise") {
    // Two texels each way for a colour keep the blending away from what the camera sees.
    write_texels("sky.exr", {8, 4}, [](int x, int y) {
        if (x < 2 || x >= 6) return grey(0);
        return y < 2 ? (x < 4 ? reddish : greenish) : (x < 4 ? bluish : grey(0.5F));
    });
    const auto towards = [](const Text& target, const Text& more = "") {
        return rendered(camera("position = [0, 0, 0], fov = 1, look_at = " + target, {1, 1}) +
                        light("type = 'image', file = 'sky.exr', " + more));
    };
    check_pixels(towards("[1, 1, 1]"), {reddish});
    check_pixels(towards("[1, -1, 1]"), {greenish});
    check_pixels(towards("[1, 1, -1]"), {bluish});
    check_pixels(towards("[-1, 1, 1]"), {grey(0)});
    check_pixels(towards("[-1, 1, 1]", "rotate = 90"), {reddish});
}

}  // namespace balmer::test
