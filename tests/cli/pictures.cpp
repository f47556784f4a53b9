// Colour spaces, observers, windows and headers, as OpenImageIO and OpenColorIO find them.

#include <nlohmann/json.hpp>

#include "balmer/spectrum/cie.hpp"

#include "closeness.hpp"
#include "oiiotool.hpp"
#include "shell.hpp"

namespace balmer::test {
namespace {

/// One pixel of 1 cd/m² of D65.
constexpr const char* sky_scene = R"([camera]
position = [0, 0, 0]
look_at = [0, 1, 0]

[film]
resolution = [1, 1]

[render]
spp = 4096

[[lights]]
type = "uniform"
luminance = 1
)";

/// Every matrix is OpenColorIO's own. Its displays' gammas are undone.
constexpr const char* ocio_config = R"(ocio_profile_version: 2
roles: {default: xyz}
displays: {any: [!<View> {name: raw, colorspace: xyz}]}
colorspaces:
  - !<ColorSpace> {name: xyz}
  - !<ColorSpace> {name: acescg, to_scene_reference: !<BuiltinTransform> {style: UTILITY - ACES-AP1_to_CIE-XYZ-D65_BFD}}
  - !<ColorSpace> {name: aces2065-1, to_scene_reference: !<BuiltinTransform> {style: UTILITY - ACES-AP0_to_CIE-XYZ-D65_BFD}}
  - !<ColorSpace> {name: rec709, from_scene_reference: !<GroupTransform> {children: [!<BuiltinTransform> {style: DISPLAY - CIE-XYZ-D65_to_REC.1886-REC.709}, !<ExponentTransform> {value: [2.4, 2.4, 2.4, 1]}]}}
  - !<ColorSpace> {name: rec2020, from_scene_reference: !<GroupTransform> {children: [!<BuiltinTransform> {style: DISPLAY - CIE-XYZ-D65_to_REC.1886-REC.2020}, !<ExponentTransform> {value: [2.4, 2.4, 2.4, 1]}]}}
  - !<ColorSpace> {name: p3, from_scene_reference: !<GroupTransform> {children: [!<BuiltinTransform> {style: DISPLAY - CIE-XYZ-D65_to_G2.6-P3-D65}, !<ExponentTransform> {value: [2.6, 2.6, 2.6, 1]}]}}
)";

constexpr std::array rgb_spaces{"rec709", "acescg", "aces2065-1", "rec2020", "p3"};

struct Sky : Shell {
    Sky() { write("sky.toml", sky_scene); }

    Vec3d stored_in(const Text& name) const {
        const std::vector<float> samples = dumped_samples(oiiotool(*this, "--dumpdata " + name));
        return {samples.at(0), samples.at(1), samples.at(2)};
    }

    Vec3d colour_with(const Text& options) const {
        output_of("render sky.toml -o sky.exr " + options);
        return stored_in("sky.exr");
    }

    template <class CurvesAt>
    void write_camera(CurvesAt curves_at) const {
        Text table = "nm,first,second,third\n";
        for (int nm = 360; nm <= 830; ++nm) {
            const Vec3d curves = curves_at(nm);
            table += fmt::format("{},{},{},{}\n", nm, curves.x, curves.y, curves.z);
        }
        write("camera.csv", table);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Sky, "D65 is neutral in every RGB space, and colours agree with OpenColorIO") {
    write("config.ocio", ocio_config);
    const Text warm = " --set lights.0.spectrum=F4 --color-space ";
    output_of("render sky.toml -o xyz.exr" + warm + "xyz");
    for (const Text space : rgb_spaces) {
        CAPTURE(space);
        CHECK(largest_difference(colour_with("--color-space " + space), {1, 1, 1}) < 5e-4);
        oiiotool(*this,
                 "--colorconfig config.ocio xyz.exr --colorconvert xyz " + space + " -o ocio.exr");
        CHECK(largest_difference(colour_with(warm + space), stored_in("ocio.exr")) < 1e-4);
    }
    // CIE 15, table T.3.
    CHECK(largest_difference(colour_with("--color-space XYZ"), {0.9504, 1, 1.0888}) < 5e-4);
}

TEST_CASE_FIXTURE(Sky, "a white balance makes its lamp neutral, and develop replaces it") {
    const Text lamp = "--set lights.0.spectrum=F11 --color-space ACEScg ";
    const Vec3d plain = colour_with(lamp);
    CHECK(largest_difference(colour_with(lamp + "--white-balance F11"), {1, 1, 1}) < 1e-3);
    colour_with(lamp + "--white-balance 2700K");
    output_of("develop sky.exr -o white.exr --white-balance F11");
    CHECK(largest_difference(stored_in("white.exr"), {1, 1, 1}) < 1e-3);
    output_of("develop sky.exr -o plain.exr --white-balance none");
    CHECK(largest_difference(stored_in("plain.exr"), plain) < 1e-5);
}

TEST_CASE_FIXTURE(Sky, "the 1964 observer gives the CIE's chromaticities") {
    // CIE 15, table T.3.
    for (const auto& [lamp, xy] :
         {std::pair("D65", Vec2d{0.31381, 0.33098}), std::pair("A", Vec2d{0.45117, 0.40594})}) {
        const Vec3d xyz = colour_with(
            fmt::format("--observer 1964 --color-space xyz --set lights.0.spectrum={}", lamp));
        CHECK(largest_difference(xyz / (xyz.x + xyz.y + xyz.z), {xy.x, xy.y, 1 - xy.x - xy.y}) <
              1e-4);
    }
    const Vec3d white = colour_with("--observer 1964");
    CHECK(largest_difference(white / white.y, {1, 1, 1}) < 5e-4);
}

TEST_CASE_FIXTURE(Sky, "a camera that mixes the eye's curves sees as the eye does") {
    write_camera([](double nm) {
        const Vec3d eye = cie_xyz(nm);
        return Vec3d{eye.z + 0.1 * eye.y, eye.y + 0.2 * eye.z, 3 * eye.x + eye.y};
    });
    const Text lamp = "--set lights.0.spectrum=LED-RGB1";
    CHECK(largest_difference(colour_with(lamp + " --observer camera.csv"), colour_with(lamp)) <
          2e-3);

    write_camera([](double nm) { return Vec3d{1, 1, 1} * cie_xyz(nm).y; });
    check_fails("render sky.toml --observer camera.csv", 3, "too alike");
}

TEST_CASE_FIXTURE(Sky, "raw channels are the camera's sensitivities at a line") {
    write_camera([](double nm) { return Vec3d{830 - nm, 100, nm - 360}; });
    const Vec3d raw = colour_with(
        "--observer camera.csv --color-space raw --set 'lights.0.spectrum={lines=[[600,1]]}'");
    CHECK(largest_difference(raw / raw.y, {2.4, 1, 2.3}) < 1e-3);
    check_fails("develop sky.exr -o a.exr --color-space p3", 3, "no known colour space");
}

TEST_CASE_FIXTURE(Shell, "overscan and regions are data windows that leave the framing alone") {
    // A box filter keeps each pixel to itself, and the ball is the only thing that is not black.
    const Text flat =
        " --spp 1024 --set film.filter=box --set render.max_bounces=0 --set camera.fov=20";
    output_of("render ball.toml -o frame.exr" + flat);
    output_of("render ball.toml -o wide.exr -o wide.png --overscan 3" + flat);
    output_of("render ball.toml -o part.exr --region 5x4+7+2 --overscan 3" + flat);
    const Text wide = oiiotool(*this, "--info -v wide.exr");
    for (const char* line : {"18 x   14", "x=-3, y=-3", "full/display size: 12 x 8"})
        CHECK_MESSAGE(contains(wide, line), wide);
    const Text part = oiiotool(*this, "--info -v part.exr");
    for (const char* line : {"8 x    4", "x=7, y=2"}) CHECK_MESSAGE(contains(part, line), part);
    CHECK(image::read_image(*this / "wide.png").size == Vec2i{12, 8});
    // The sky is 10, so this is a shift of a fiftieth of a pixel.
    oiiotool(*this, "wide.exr --crop 12x8+0+0 frame.exr --fail 0.2 --diff");
}

TEST_CASE_FIXTURE(Shell, "the header's matrices put points where the camera sees them") {
    for (const char* projection : {"fov=90", "type=orthographic --set camera.height=8"}) {
        output_of(Text("render ball.toml -o a.exr --spp 1 --overscan 2 --seed 7 --set camera.") +
                  projection);
        const Text header = oiiotool(*this, "--info -v a.exr");
        const auto apply = [&](const Text& name, Vec3d point) {
            std::istringstream numbers(header.substr(header.find(name) + name.size()));
            std::array<double, 4> image{};
            char comma = 0;
            for (const double weight : {point.x, point.y, point.z, 1.0}) {
                for (double& sum : image) {
                    double entry = 0;
                    numbers >> entry >> comma;
                    sum += weight * entry;
                }
            }
            return Vec3d{image[0], image[1], image[2]} / image[3];
        };
        // Four metres ahead, the frame is 12 by 8 metres.
        CHECK(largest_difference(apply("worldToCamera:", {3, 0, 3}), {3, 2, 4}) < 1e-5);
        const Vec3d ndc = apply("worldToNDC:", {3, 0, 3});
        CHECK(largest_difference({ndc.x, ndc.y, 0}, {0.75, 0.25, 0}) < 1e-5);
        CHECK(contains(header, "balmer/seed: \"7\""));
    }
}

TEST_CASE_FIXTURE(Shell, "info describes an EXR") {
    output_of(
        "render ball.toml -o a.exr --spp 2 --half --compression piz --color-space Rec.2020 "
        "--set film.exposure=-3");
    const auto json = nlohmann::json::parse(output_of("info a.exr --json"));
    CHECK(json["color_space"] == "rec2020");
    CHECK(json["compression"][0] == "piz");
    CHECK(json["layers"]["(main)"][0] == "B half");
    CHECK(json["luminance"]["white"] == 8);
    CHECK(json["attributes"]["balmer/set"] == "film.exposure=-3");
    write("cut.exr", read_file(*this / "a.exr").substr(0, 1200));
    check_fails("info cut.exr", 3, "cut.exr");
}

TEST_CASE_FIXTURE(Shell, "a wrong option for the picture is refused before rendering") {
    for (const auto& [options, message] :
         std::vector<std::pair<Text, Text>>{{"--color-space aces", "acescg"},
                                            {"--color-space raw", "needs --observer"},
                                            {"--compression lzw", "zips"},
                                            {"--white-balance 900", "from 1500 to 25000"},
                                            {"--white-balance F13", "unknown spectrum"},
                                            {"--white-balance sodium-low-pressure", "made white"},
                                            {"--observer 1965", "1931, 1964"},
                                            {"--region 10x10", "640x360+100+50"},
                                            {"--region 10x10+995+0", "within the frame"},
                                            {"--overscan 2 --set camera.type=panorama", "panorama"},
                                            {"--spectral s.png", ".exr"},
                                            {"--spectral ./ball.exr", "of its own"},
                                            {"--spectral s.exr --spectral-range 700-400", "rising"},
                                            {"--spectral s.exr --spectral-width 7", "whole number"},
                                            {"--spectral-lights", "needs --spectral"}}) {
        check_fails("render ball.toml " + options + endless, 2, message);
    }
}

}  // namespace balmer::test
