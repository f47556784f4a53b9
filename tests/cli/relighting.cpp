// Spectral files, relighting and denoising, with OpenImageIO as the reader.

#include "balmer/spectrum/cie.hpp"

#include "closeness.hpp"
#include "oiiotool.hpp"
#include "shell.hpp"

namespace balmer::test {
namespace {

/// A red wall and a green floor, so that light comes back coloured more than once.
constexpr const char* corner_scene = R"([camera]
position = [2, 0, 1]
look_at = [0, 0, 0]

[film]
resolution = [2, 2]
exposure = -2

[render]
spp = 8192

[[objects]]
shape = "box"
min = [-1, -9, 0]
max = [0, 9, 9]
material = { type = "diffuse", reflectance = "colorchecker-red" }

[[objects]]
shape = "box"
min = [-1, -9, -1]
max = [9, 9, 0]
material = { type = "diffuse", reflectance = "colorchecker-yellow-green" }

[[lights]]
type = "point"
position = [4, 0, 4]
candela = 3000
group = "key"

[[lights]]
type = "uniform"
luminance = 1
spectrum = "D75"
group = "fill"
)";

struct Corner : Shell {
    Corner() { write("corner.toml", corner_scene); }

    void render_with(const Text& lamp, const Text& options) const {
        output_of("render corner.toml -o picture.exr --color-space xyz --set 'lights.0.spectrum=" +
                  lamp + "' " + options);
    }

    /// The mean of each channel, by name.
    std::map<Text, double> means_in(const Text& name) const {
        const Text dump = oiiotool(*this, "--info -v --dumpdata " + name);
        const Text label = "channel list: ";
        const std::size_t start = dump.find(label) + label.size();
        std::istringstream list(dump.substr(start, dump.find('\n', start) - start) + ",");
        std::vector<Text> names;
        for (Text word; list >> word;) names.push_back(word.substr(0, word.size() - 1));
        const std::vector<float> samples = dumped_samples(dump);
        std::map<Text, double> means;
        const double pixels =
            static_cast<double>(samples.size()) / static_cast<double>(names.size());
        for (std::size_t i = 0; i < samples.size(); ++i)
            means[names[i % names.size()]] += samples[i] / pixels;
        return means;
    }

    Vec3d xyz_in(const Text& name) const {
        std::map<Text, double> means = means_in(name);
        return {means["R"], means["G"], means["B"]};
    }

    /// As a reader of the layout would: the bands' radiance against the observer at their centres.
    Vec3d xyz_of_bands_in(const Text& name, double width_nm) const {
        Vec3d xyz;
        for (const auto& [channel, radiance] : means_in(name)) {
            if (channel.starts_with("S0.")) xyz += cie_xyz(std::stod(channel.substr(3))) * radiance;
        }
        const double exposure = 0.25;
        return xyz * (width_nm * 683 * exposure);
    }
};

/// The largest error of X, Y and Z, each as a share of its own value.
double worst_share(Vec3d found, Vec3d expected) {
    const Vec3d error = abs(found - expected);
    return worse(error.x / expected.x, worse(error.y / expected.y, error.z / expected.z));
}

}  // namespace

TEST_CASE_FIXTURE(Corner, "spectral bands integrate to the picture's XYZ") {
    for (const auto& [lamp, width_nm] :
         {std::pair("D65", 10), std::pair("A", 10), std::pair("LED-B3", 10), std::pair("F11", 1),
          std::pair("sodium-low-pressure", 1),
          std::pair("{lines=[[435.8,1],[546.1,1],[611.6,1]]}", 1)}) {
        const Text width = width_nm == 10 ? "" : " --spectral-width 1";
        render_with(lamp, "--spectral bands.exr" + width);
        const Text name = lamp;
        CAPTURE(name);
        CHECK(worst_share(xyz_of_bands_in("bands.exr", width_nm), xyz_in("picture.exr")) < 0.005);
    }
    render_with(
        "A",
        "--spectral b.exr --spectral-range 400-405 --spectral-width 2.5 --half --compression dwab");
    const Text header = oiiotool(*this, "--info -v b.exr");
    for (const char* line : {"S0.402,5nm (float)", "spectralLayoutVersion: \"1.0\"", "\"zips\"",
                             "emissiveUnits: \"W.m^-2.sr^-1\""}) {
        CHECK_MESSAGE(contains(header, line), header);
    }
}

TEST_CASE_FIXTURE(Corner, "a swapped lamp matches a fresh render") {
    render_with("D65", "--spectral wide.exr --spectral-lights");
    render_with("D65", "--spectral fine.exr --spectral-lights --spectral-width 1");
    for (const auto& [lamp, width_nm] :
         {std::pair("A", 10), std::pair("LED-B3", 10), std::pair("F11", 1),
          std::pair("sodium-low-pressure", 1)}) {
        const Text name = lamp;
        CAPTURE(name);
        output_of(fmt::format("develop {}.exr -o new.exr --lamp key={}",
                              width_nm == 1 ? "fine" : "wide", lamp));
        render_with(lamp, "");
        const Vec3d fresh = xyz_in("picture.exr");
        CHECK(worst_share(xyz_in("new.exr"), fresh) < 0.005);
        CHECK(worst_share(xyz_of_bands_in("new.exr", width_nm), fresh) < 0.005);
    }
}

TEST_CASE_FIXTURE(Corner, "a dimmed light group matches a fresh render") {
    render_with("A", "--passes lights,lobes,Z --half");
    output_of("develop picture.exr -o new.exr --light key=0.01 --light light_fill=2");
    const std::map<Text, double> layers = means_in("new.exr");
    CHECK(layers.contains("Z"));
    CHECK(!layers.contains("lobe_emission.R"));
    render_with("A", "--set lights.0.candela=30 --set lights.1.luminance=2");
    CHECK(worst_share(xyz_in("new.exr"), xyz_in("picture.exr")) < 0.005);
}

TEST_CASE_FIXTURE(Corner, "relighting refuses what the file cannot give") {
    const Text bands = "--spp 4 --spectral b.exr --spectral-lights";
    const Text develop = "develop b.exr -o new.png ";
    render_with("sodium-low-pressure", bands);
    check_fails(develop + "--lamp key=D65", 3, "where the new lamp has some");
    check_fails(develop + "--light kye=2", 3, "\"key\"");
    check_fails(develop + "--light key=-1", 2, "factor");
    check_fails("develop picture.exr -o new.png --lamp key=A", 3, "--spectral-lights");
    oiiotool(*this, "picture.exr --ch R,G,B,light_fill.R,light_fill.G,light_fill.B -o less.exr");
    check_fails("develop less.exr -o new.png --light fill=2", 3, "do not add up");
    render_with("D65", bands + " --spectral-range 450-650");
    check_fails(develop + "--lamp key=A", 3, "where the new lamp has some");
    render_with("D65", bands + " --set lights.1.group=key");
    check_fails(develop + "--lamp key=A", 3, "no one spectrum");
    render_with("D65", bands +
                           " --set 'objects.0.material={type=\"fluorescent\","
                           "excitation={gaussian=[400,20]},emission={gaussian=[520,20]}}'");
    check_fails(develop + "--lamp key=A", 3, "fluoresces");
}

TEST_CASE_FIXTURE(Corner, "--denoise beats four times the samples and keeps the noisy picture") {
    const Text render =
        "render corner.toml --resolution 48x48 --set lights.0.candela=0 "
        "--set lights.1.spectrum=sodium-low-pressure ";
    // On several threads the library now and then rounds otherwise.
    const Outcome outcome = run(render + "--spp 2 --denoise --threads 1 -o clean.exr");
    if (outcome.status != 0) {
        CHECK(contains(outcome.errors, "tools/setup --denoiser"));
        MESSAGE("Open Image Denoise is not installed, so it was not tested");
        return;
    }
    output_of(render + "--spp 2 --passes albedo,N -o noisy.exr");
    output_of(render + "--spp 8 -o longer.exr");
    output_of(render + "--spp 256 -o true.exr");
    const std::vector<float> truth = pixels_in("true.exr");
    const auto error_of = [&](const Text& name) {
        const std::vector<float> pixels = pixels_in(name);
        double sum = 0;
        for (std::size_t i = 0; i < truth.size(); ++i) sum += square(pixels[i] - truth[i]);
        return std::sqrt(sum);
    };
    CHECK(error_of("clean.exr") < error_of("longer.exr"));
    // Sodium's blue is negative in Rec.709, and must not be clipped.
    CHECK(xyz_in("clean.exr").z < 0.5 * xyz_in("true.exr").z);
    oiiotool(*this, "clean.exr --ch R=noisy.R,G=noisy.G,B=noisy.B -o kept.exr");
    CHECK((pixels_in("kept.exr") == pixels_in("noisy.exr")));
    output_of("develop noisy.exr -o later.exr --denoise --threads 1");
    CHECK((pixels_in("later.exr") == pixels_in("clean.exr")));
}

}  // namespace balmer::test
