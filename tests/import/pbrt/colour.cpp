#include "balmer/spectrum/cie.hpp"

#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// The Rec.709 pixel that pbrt's film settings give a diffuse plane under a uniform sky.
Vec3d lit_plane(const model::Scene& scene) {
    const model::Emission& sky = as<model::UniformEnvironment>(scene.lights.at(0).kind).emission;
    const auto& paint = as<model::Spectrum>(material_of<model::Diffuse>(scene).reflectance);
    Vec3d reflected, arriving;
    for (int step = 360; step < 830; ++step) {
        const Vec3d light =
            cie_xyz(step + 0.5) * model::mean_emission(sky.spectrum, step, step + 1);
        arriving += light;
        reflected += light * model::value_at(paint, step + 0.5);
    }
    return (rec709_from_xyz * scene.film.white_balance)
        .vector(reflected * (sky.amount / arriving.y));
}

model::Scene coloured(const std::string& space, const std::string& light, const std::string& paint,
                      const std::string& film = "") {
    return read(film + R"( WorldBegin ColorSpace ")" + space +
                R"(" LightSource "infinite" "rgb L" [)" + light +
                R"(] Material "diffuse" "rgb reflectance" [)" + paint + R"(] Shape "disk")");
}

}  // namespace

TEST_CASE("a colour outside Rec.709 keeps its place, as paint and as light") {
    // Rec.2020 to Rec.709, from ITU-R BT.2407.
    const Transformd conversion{
        {1.6605, -0.1246, -0.0182}, {-0.5876, 1.1329, -0.1006}, {-0.0728, -0.0083, 1.1187}};
    const Vec3d green = conversion.vector({0.1, 0.6, 0.1});
    CHECK(green.x < -0.1);
    CHECK(length(lit_plane(coloured("rec2020", "1 1 1", ".1 .6 .1")) - green) < 1e-3);
    CHECK(length(lit_plane(coloured("rec2020", "1 6 1", ".1 .1 .1")) - green) < 1e-3);
}

TEST_CASE("coloured light on coloured paint gives the pixel that pbrt renders") {
    // From pbrt-v4, at 65,536 samples.
    const auto differs = [](const model::Scene& scene, Vec3d pixel) {
        CHECK(scene.warnings.empty());
        return length(lit_plane(scene) - pixel);
    };
    CHECK(differs(coloured("rec2020", ".9 .5 .2", ".1 .6 .1"), {-0.0282, 0.2858, -0.0012}) < 2e-3);
    CHECK(differs(coloured("aces2065-1", ".5 .6 .9", ".4 .2 .1"), {0.2374, 0.0943, 0.0784}) < 2e-3);
    CHECK(differs(coloured("ACES2065-1", "1 1 1", "1 1 1"), {1.0469, 0.9946, 0.9156}) < 2e-3);
    CHECK(differs(coloured("srgb", "1 1 1", ".5 .5 .5", R"(Film "rgb" "float whitebalance" 3000)"),
                  {0.1345, 0.5689, 1.5429}) < 2e-3);
    CHECK(differs(coloured("srgb", "1 1 1", ".5 .5 .5", R"(Film "rgb" "float whitebalance" 9000)"),
                  {0.5727, 0.4939, 0.3768}) < 2e-3);
}

TEST_CASE("a colour that no surface has is approximated, with a warning") {
    for (const std::string space : {"dci-p3", "rec2020", "aces2065-1"}) {
        const model::Scene scene = coloured(space, "1 1 1", "0 1 0");
        const Vec3d pixel = lit_plane(scene);
        CHECK(pixel.x < 0);
        CHECK(pixel.y > 0.5);
        CHECK(contains(scene.warnings.at(0), "nearest"));
    }
}

TEST_CASE("a colour space ends with its scope, but stays with the defaults written in it") {
    const model::Scene scene = read_world(R"(
        AttributeBegin ColorSpace "rec2020" AttributeEnd
        Material "diffuse" "rgb reflectance" [.2 .5 .2] Shape "disk"
        ColorSpace "rec2020" Material "diffuse" "rgb reflectance" [.2 .5 .2] Shape "disk"
        Attribute "material" "rgb reflectance" [.2 .5 .2]
        ColorSpace "srgb" Material "diffuse" Shape "disk")");
    const auto paint = [&](std::size_t object) {
        const model::Input& input = material_of<model::Diffuse>(scene, object).reflectance;
        return as<model::RgbSpectrum>(as<model::Spectrum>(input)).sigmoid;
    };
    CHECK(paint(0) == model::rgb_reflectance({0.2, 0.5, 0.2}).sigmoid);
    CHECK(paint(1) != paint(0));
    CHECK(paint(2) == paint(1));
}
