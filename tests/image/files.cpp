// oiiotool is the independent reader and writer.

#include "balmer/support/files.hpp"

#include <doctest/doctest.h>

#include "balmer/image/image.hpp"
#include "balmer/image/picture.hpp"

#include "closeness.hpp"
#include "oiiotool.hpp"

using namespace balmer;
using namespace balmer::image;
using namespace balmer::test;
using namespace std::string_literals;

namespace {

std::vector<float> samples_of(const Image& image) {
    return visit([](const auto& all) { return std::vector<float>(all.begin(), all.end()); },
                 image.samples);
}

std::string error_of(const std::filesystem::path& file) {
    std::string message = message_of<InputError>([&] { read_image(file); });
    CHECK(message.starts_with(file.string() + ": "));
    return message;
}

const std::string ramps =
    "--pattern fill:topleft=0,0.2,1,1:topright=1,0,0.3,1:bottomleft=0.5,1,0,1:"
    "bottomright=0.1,0.6,0.7,1 37x21 4 ";

}  // namespace

TEST_CASE("each format reads as oiiotool reads it, and is refused if cut short") {
    struct Row {
        std::string name, options;
        int channels;
        std::size_t sample_kind;
        float tolerance = 1e-7F;
    };
    const Scratch scratch;
    for (const Row& row : std::initializer_list<Row>{
             {"rgba.png", "-d uint8", 4, 0},
             {"deep.png", "--ch R,G,B -d uint16", 3, 1},
             {"grey.png", "--ch Y=R -d uint8", 1, 0},
             {"a.tga", "--ch R,G,B -d uint8", 3, 0},
             {"a.bmp", "--ch R,G,B -d uint8", 3, 0},
             {"a.ppm", "--ch R,G,B -d uint8", 3, 0},
             // JPEG decoders may round differently in the transform and the colour conversion.
             {"a.jpg", "--ch R,G,B -d uint8 --attrib jpeg:subsampling 4:4:4", 3, 0, 3},
             {"a.hdr", "--ch R,G,B --mulc 50", 3, 2},
             {"half.exr", "-d half", 4, 2},
             {"y.exr", "--ch Y=G -d float", 1, 2},
             {"window.exr", "--ch R,G,B -d float --origin -5+7", 3, 2},
             {"tiled.exr", "--ch R,G,B -d float --tile 16 16", 3, 2}}) {
        CAPTURE(row.name);
        oiiotool(scratch, ramps + row.options + " -o " + row.name);
        const Image image = read_image(scratch / row.name);
        CHECK(image.size == Vec2i{37, 21});
        CHECK(image.channels == row.channels);
        CHECK(image.samples.index() == row.sample_kind);

        const std::vector<float> ours = samples_of(image);
        const std::vector<float> theirs =
            dumped_samples(oiiotool(scratch, "--dumpdata " + row.name));
        REQUIRE(ours.size() == theirs.size());
        double worst = 0;
        for (std::size_t i = 0; i < ours.size(); ++i) {
            worst = worse(worst, std::abs(ours[i] - theirs[i]));
        }
        CHECK(worst <= row.tolerance);

        const std::string bytes = read_file(scratch / row.name);
        for (const std::size_t kept : {std::size_t{9}, bytes.size() / 2, bytes.size() * 3 / 4}) {
            error_of(scratch.write("cut", bytes.substr(0, kept)));
        }
    }
}

TEST_CASE("PFM rows run upwards, in either byte order, times the scale") {
    const Scratch scratch;
    const auto read = [&](const std::string& bytes) {
        return samples_of(read_image(scratch.write("a.pfm", bytes)));
    };
    CHECK(read("Pf\n1 2\n-1.0\n\0\0\x80\x3F\0\0\0\x40"s) == std::vector<float>{2, 1});
    CHECK(read("Pf\r\n1 2\r\n3\r\n\x3F\x80\0\0\x40\0\0\0"s) == std::vector<float>{6, 3});
}

TEST_CASE("PGM samples are big-endian, and relative to the header's largest value") {
    const Scratch scratch;
    const auto read = [&](std::string_view bytes) {
        return samples_of(read_image(scratch.write("a.pgm", bytes)));
    };
    CHECK(read("P5\n# note\n2 1\n15\n\x0F\x05") == std::vector<float>{255, 85});
    CHECK(read("P5 1 1 65535 \x01\x02") == std::vector<float>{258});
}

TEST_CASE("an EXR's chromaticities are converted to Rec.709") {
    const Scratch scratch;
    oiiotool(scratch,
             "--pattern constant:color=1,0,0 1x1 3 -d float --attrib:type=float[8] chromaticities "
             "0.708,0.292,0.170,0.797,0.131,0.046,0.3127,0.3290 -o a.exr");
    // The first column of the Rec.2020 to Rec.709 matrix.
    const std::vector<float> red = samples_of(read_image(scratch / "a.exr"));
    CHECK(std::abs(red[0] - 1.6605) < 1e-4);
    CHECK(std::abs(red[1] + 0.1246) < 1e-4);
    CHECK(std::abs(red[2] + 0.0182) < 1e-4);
}

TEST_CASE("bad pictures are refused with the cause") {
    const Scratch scratch;
    const auto error = [&](const std::string& bytes) {
        return error_of(scratch.write("a", bytes));
    };
    CHECK(contains(error("Pf\n1 2\n1\n\x7F\xC0\0\0\0\0\0\0"s), "(0, 1) from the top left is NaN"));
    CHECK(contains(error("Pf\n1 1\n1\n\x7F\x80\0\0"s), "infinite"));
    CHECK(contains(error("PF\n70000 1\n1\n"), "limits"));
    CHECK(contains(error("PF\n20000 20000\n1\n"), "ends before"));
    CHECK(contains(error("#?RADIANCE\n\n-Y 20000 +X 20000\n"), "ends before"));
    CHECK(contains(error("\0\0\2\0\0\0\0\0\0\0\0\0\0\x40\0\x40\x18\0"s), "ends before"));
    CHECK(contains(error(""), "not a PNG"));
    CHECK(contains(error_of(scratch / "absent.png"), "cannot read"));
    oiiotool(scratch, ramps + "--ch Z=R -o depth.exr");
    CHECK(contains(error_of(scratch / "depth.exr"), "this one has Z"));
    std::string damaged = read_file(scratch / "depth.exr");
    const std::string string_type = "\0string\0"s;
    damaged.at(damaged.find(string_type) + string_type.size() + 3) = '\x7F';
    CHECK(contains(error(damaged), "header is damaged"));
}

TEST_CASE("an EXR holds the exact pixels, the crop and the units") {
    const Scratch scratch;
    const Picture picture{{8, 6}, {3, 2}, {1, 2}, {{1e6F, -0.25F, 0.5F}, {1.0000001F, 0, 3}},
                          250,    64};
    write_picture(picture, scratch / "a.EXR");
    const std::string info = oiiotool(scratch, "--info -v --dumpdata a.EXR");
    CHECK(dumped_samples(info) == std::vector<float>{1e6F, -0.25F, 0.5F, 1.0000001F, 0, 3});
    for (const char* part :
         {"float openexr", "x=3, y=2", "display size: 8 x 6", "whiteLuminance: 250",
          "samplesPerPixel: 64", "0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329"}) {
        CHECK_MESSAGE(contains(info, part), info);
    }
}

TEST_CASE("PNG, PPM and BMP hold sRGB") {
    const Scratch scratch;
    const Picture picture{{1, 3}, {}, {1, 3}, {{0.5F, 0.18F, 0.001F}, {}, {1e9F, 1e9F, 1e9F}}, 100};
    const std::vector<float> expected{187.52F, 117.65F, 3.29F, 0, 0, 0, 255, 255, 255};
    for (const std::string name : {"a.png", "a.ppm", "a.bmp"}) {
        write_picture(picture, scratch / name);
        const std::vector<float> read = dumped_samples(oiiotool(scratch, "--dumpdata " + name));
        REQUIRE(read.size() == expected.size());
        for (std::size_t i = 0; i < read.size(); ++i) CHECK(std::abs(read[i] - expected[i]) < 1);
    }
    CHECK_THROWS_AS(check_writable_picture(scratch / "a.gif"), UsageError);
    CHECK_THROWS_AS(check_writable_picture(scratch / "no/a.png"), OutputError);
}
