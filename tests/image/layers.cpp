#include "balmer/image/layers.hpp"

#include <cmath>
#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "balmer/image/develop.hpp"
#include "balmer/image/exr_file.hpp"
#include "balmer/image/exr_options.hpp"
#include "balmer/image/image.hpp"

#include "closeness.hpp"
#include "oiiotool.hpp"

namespace balmer::image {
namespace {

/// Noise, which no lossy codec keeps. The data has the suffixes that DWA goes by.
Picture layered_picture(Vec2i size) {
    std::mt19937 random(1);
    const auto noise = [&](float scale) {
        std::vector<float> values(static_cast<std::size_t>(size.x) * size.y);
        for (float& value : values) value = std::uniform_real_distribution(0.0F, scale)(random);
        return values;
    };
    const auto layer = [&](const char* name, LayerKind kind, float scale) {
        return Layer{name, kind, {{"R", noise(scale)}, {"G", noise(scale)}, {"B", noise(scale)}}};
    };
    Picture picture{.frame_size = {30, 16}, .origin = {-3, -2}, .size = size, .alpha = noise(1)};
    picture.layers = {layer("light_key", LayerKind::light, 1),
                      layer("albedo", LayerKind::reflectance, 1),
                      layer("ids", LayerKind::data, 1e30F),
                      {"", LayerKind::data, {{"Z", noise(1e-20F)}}}};
    for (std::size_t i = 0; i < picture.alpha.size(); ++i)
        picture.pixels.push_back(triple_at(picture.layers[0], i));
    picture.attributes["cryptomatte/f834d0a/name"] = std::string("ids");
    return picture;
}

double largest_difference(const std::vector<Vec3f>& pixels, const Layer& layer) {
    double largest = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const Vec3d stored = cast<double>(triple_at(layer, i));
        largest = test::worse(largest, test::largest_difference(cast<double>(pixels[i]), stored));
    }
    return largest;
}

}  // namespace

TEST_CASE(
    "oiiotool reads data bit for bit, whatever the codec, precision, parts and colour space") {
    const test::Scratch scratch;
    const Picture picture = layered_picture({36, 20});
    std::string extract;
    int count = 0;
    for (const std::string& codec : compression_names()) {
        for (int flags = 0; flags < 4; ++flags, ++count) {
            const ExrOptions options{colour_spaces[count % colour_spaces.size()], codec,
                                     (flags & 1) != 0, (flags & 2) != 0};
            write_picture(picture, scratch / fmt::format("{}.exr", count), options);
            extract += fmt::format(
                "{0}.exr --sisplit --chappend:n={1} --ch R=ids.R,G=ids.G,B=ids.B,A=Z -d float "
                "--compression none --eraseattrib chromaticities -o data{0}.exr --pop ",
                count, options.is_multi_part || count >= 20 ? 5 : 1);
        }
    }
    test::oiiotool(scratch, extract);
    std::vector<float> expected;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        const Vec3f ids = triple_at(picture.layers[2], i);
        expected.insert(expected.end(),
                        {ids.x, ids.y, ids.z, picture.layers[3].channels[0].values[i]});
    }
    for (int i = 0; i < count; ++i) {
        CAPTURE(i);
        const Image data = read_image(scratch / fmt::format("data{}.exr", i));
        CHECK((get<std::vector<float>>(data.samples) == expected));
    }

    const std::string lossy = test::oiiotool(scratch, "--info -v -a 33.exr");
    for (const char* line : {"half openexr", "compression: \"dwaa\"", "colorInteropID: \"data\"",
                             "x=-3, y=-2", "cryptomatte/f834d0a/name: \"ids\""}) {
        CHECK_MESSAGE(test::contains(lossy, line), lossy);
    }
}

TEST_CASE("layers come back as they were written, across strips, parts and colour spaces") {
    const test::Scratch scratch;
    const Picture picture = layered_picture({5, 1100});
    for (const ColourSpace& space : colour_spaces) {
        CAPTURE(space.name);
        write_picture(picture, scratch / "a.exr", {space, "zip", false, space.name.size() > 4});
        const ExrFile file = read_exr_file(scratch / "a.exr", ExrContents::everything);
        CHECK(file.space.value_or(ColourSpace{}).name == space.name);
        CHECK(file.picture.origin == picture.origin);
        CHECK((file.picture.alpha == picture.alpha));
        REQUIRE(file.picture.layers.size() == 4);
        CHECK(file.picture.layers[1].kind == LayerKind::reflectance);
        CHECK(largest_difference(file.picture.pixels, picture.layers[0]) < 1e-6);
        CHECK(largest_difference(picture.pixels, file.picture.layers[0]) < 1e-6);
        CHECK((file.picture.layers[2].channels[0].values == picture.layers[3].channels[0].values));
        CHECK(file.picture.attributes.contains("cryptomatte/f834d0a/name"));
    }
}

TEST_CASE("exposure changes light, and neither reflectance nor data") {
    const Picture picture = layered_picture({4, 4});
    const Picture brighter = develop(picture, {.stops = 1});
    CHECK(brighter.pixels[5] == picture.pixels[5] * 2);
    CHECK(triple_at(brighter.layers[0], 5) == picture.pixels[5] * 2);
    for (const int i : {1, 2})
        CHECK(triple_at(brighter.layers[i], 5) == triple_at(picture.layers[i], 5));
}

TEST_CASE("a half is clamped and counted, never infinite") {
    const test::Scratch scratch;
    const Picture picture{.frame_size = {1, 1}, .size = {1, 1}, .pixels = {{1e6F, 0.5F, -1e6F}}};
    CHECK(write_picture(picture, scratch / "a.exr", {.is_half = true}) == 2);
    CHECK(test::dumped_samples(test::oiiotool(scratch, "--dumpdata a.exr")) ==
          std::vector<float>{65504, 0.5F, -65504});
}

TEST_CASE("a PNG has straight alpha, and no overscan") {
    const test::Scratch scratch;
    write_picture({.frame_size = {2, 1},
                   .origin = {-1, 0},
                   .size = {3, 1},
                   .pixels = {{9, 9, 9}, {0.2F, 0.2F, 0.2F}, {0.05F, 0.05F, 0.05F}},
                   .white_luminance = 1,
                   .alpha = {1, 1, 0.25F}},
                  scratch / "a.png");
    const auto bytes = get<std::vector<std::uint8_t>>(read_image(scratch / "a.png").samples);
    REQUIRE(bytes.size() == 8);
    // The sRGB of 0.2 is 123.6.
    for (const int i : {0, 4}) CHECK(std::abs(bytes[i] - 123.6) < 1);
    CHECK(bytes[7] == 64);
}

}  // namespace balmer::image
