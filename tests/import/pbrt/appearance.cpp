#include <numbers>

#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;
using doctest::Approx;

namespace {

constexpr double half_turn = std::numbers::pi;

double at(const model::Input& input, double wavelength_nm = 550) {
    return model::value_at(as<model::Spectrum>(input), wavelength_nm);
}

template <class Kind>
const Kind& texture_of(const model::Scene& scene, const model::Input& input) {
    return as<Kind>(scene.textures.at(as<model::TextureId>(input).index).kind);
}

}  // namespace

TEST_CASE("materials take pbrt's parameters and defaults") {
    const model::Scene scene = read_world(R"(
        Shape "sphere"
        Material "conductor" "float roughness" 0.04 "float vroughness" 0.09 Shape "sphere"
        Material "dielectric" "spectrum eta" "glass-BK7" "bool remaproughness" false Shape "sphere"
        Material "coateddiffuse" "integer maxdepth" 7 "float eta" 1.4 "rgb albedo" [0 0 0]
        Shape "sphere")");
    CHECK(at(material_of<model::Diffuse>(scene, 0).reflectance) == 0.5);

    const auto& copper = material_of<model::Conductor>(scene, 1);
    CHECK(at(as<model::ComplexIndex>(copper.optics).eta, 700) < 0.3);
    CHECK(at(as<model::ComplexIndex>(copper.optics).k, 700) > 3.5);
    CHECK(Vec3d{at(copper.roughness.u), at(copper.roughness.v), copper.roughness.exponent} ==
          Vec3d{0.04, 0.09, 0.5});

    const auto& glass = material_of<model::Glass>(scene, 2);
    CHECK(at(glass.ior, 587.56) == Approx(1.5168).epsilon(1e-4));
    CHECK(glass.roughness.exponent == 1);

    const model::Coat& coat = material_of<model::CoatedDiffuse>(scene, 3).coat;
    CHECK(coat.optical_depth == 0.01);
    CHECK(coat.base_bounce_limit == 4);
    CHECK(at(coat.ior) == 1.4);
}

TEST_CASE("every named spectrum of pbrt's lights, glasses and metals is known") {
    std::vector<std::string> names{"stdillum-A", "stdillum-D50", "stdillum-D65", "illum-acesD60"};
    for (int i = 1; i <= 12; ++i) names.push_back("stdillum-F" + std::to_string(i));
    for (const std::string glass : {"BK7", "BAF10", "FK51A", "LASF9", "F5", "F10", "F11"}) {
        names.push_back("glass-" + glass);
    }
    for (const std::string metal : {"Ag", "Al", "Au", "Cu", "CuZn", "MgO", "TiO2"}) {
        names.push_back("metal-" + metal + "-eta");
        names.push_back("metal-" + metal + "-k");
    }
    for (const std::string& name : names) {
        CHECK(error_of(R"(WorldBegin Material "conductor" "spectrum k" ")" + name +
                       R"(" Shape "sphere")") == std::string{});
    }
}

TEST_CASE("outside a table, reflectance is 0 and an index is 1") {
    const Scratch scratch;
    scratch.write("paint.spd", "# nm, value\r\n500 0.2\r\n600 0.4\r\n");
    const model::Scene scene = read_world(R"(
        Material "diffuse" "spectrum reflectance" "paint.spd" Shape "sphere"
        Material "dielectric" "spectrum eta" [400 1.6 700 1.5] Shape "sphere")",
                                          scratch);
    CHECK(at(material_of<model::Diffuse>(scene).reflectance, 550) == Approx(0.3));
    CHECK(at(material_of<model::Diffuse>(scene).reflectance, 650) == 0);
    CHECK(at(material_of<model::Glass>(scene, 1).ior, 550) == Approx(1.55));
    CHECK(at(material_of<model::Glass>(scene, 1).ior, 750) == 1);
}

TEST_CASE("names may come before their definitions, and unused definitions are harmless") {
    const model::Scene scene = read_world(R"(
        NamedMaterial "tiles" Shape "disk"
        MakeNamedMaterial "tiles" "string type" "diffuse" "texture reflectance" "blend"
        Texture "grey" "spectrum" "constant" "rgb value" [0.25 0.25 0.25]
        Texture "checks" "spectrum" "checkerboard" "texture tex2" "grey" "float uscale" 8
        Texture "blend" "spectrum" "mix" "texture tex2" "checks" "float amount" 0.75
        Texture "clouds" "float" "fbm"
        MakeNamedMaterial "fur" "string type" "hair"
        MakeNamedMedium "fog" "string type" "homogeneous")");
    const auto& blend =
        texture_of<model::BlendTexture>(scene, material_of<model::Diffuse>(scene).reflectance);
    CHECK(at(blend.first) == 0);
    CHECK(at(blend.amount) == 0.75);
    const auto& checks = texture_of<model::CheckerTexture>(scene, blend.second);
    CHECK(at(checks.even) == 1);
    CHECK(at(checks.odd) == Approx(0.25));
    CHECK(checks.mapping.scale == Vec2f{8, 1});
    CHECK(scene.materials.size() == 1);
}

TEST_CASE("only a PNG takes an encoding, and a constant scale goes into the picture") {
    const Scratch scratch;
    scratch.write("a.PNG", "");
    scratch.write("b.tga", "");
    const model::Scene scene = read_world(R"(
        Attribute "texture" "string encoding" "gamma 2.2"
        Texture "a" "spectrum" "imagemap" "string filename" "a.PNG" "float scale" 0.5
            "string wrap" "black" "string filter" "point"
        Texture "dim" "spectrum" "scale" "texture tex" "a" "float scale" 0.25
        Texture "b" "float" "imagemap" "string filename" "b.tga"
        Material "coateddiffuse" "texture reflectance" "dim" "texture roughness" "b"
        Shape "disk")",
                                          scratch);
    const auto& coated = material_of<model::CoatedDiffuse>(scene);
    const auto& png = texture_of<model::ImageTexture>(scene, coated.reflectance);
    CHECK(png.file.encoding.value_or(model::Encoding{}).gamma == 2.2);
    CHECK(png.scale == 0.125);
    CHECK(png.wrap == Wrap::black);
    CHECK_FALSE(png.interpolate);
    const auto& tga = texture_of<model::ImageTexture>(scene, coated.coat.roughness.u);
    CHECK_FALSE(tga.file.encoding.value_or(model::Encoding{1}).gamma.has_value());
    CHECK(scene.warnings.size() == 1);
}

TEST_CASE("shapes with one light and one material share an emissive") {
    const model::Scene scene = read_world(R"(
        AreaLightSource "diffuse" "rgb L" [0 2 0] "float scale" 3 "bool twosided" true
        Shape "sphere" Shape "disk"
        Material "conductor" Shape "disk"
        AreaLightSource "diffuse" "rgb L" [0 0 0] Shape "disk")");
    const auto& lamp = material_of<model::Emissive>(scene);
    CHECK(lamp.emission.amount == Approx(6 * 0.7152).epsilon(1e-4));
    CHECK(lamp.two_sided);
    CHECK(scene.objects[0].material == scene.objects[1].material);
    CHECK(scene.objects[0].material != scene.objects[2].material);
    CHECK(material_of<model::Emissive>(scene, 2).surface == scene.objects[3].material);
}

TEST_CASE("an area light's power goes to each quadric and each triangle") {
    const model::Scene scene = read_world(R"(
        AreaLightSource "diffuse" "blackbody L" 3000 "float power" 100
        Shape "sphere" "float radius" 2
        Shape "trianglemesh" "point3 P" [0 0 0 1 0 0 1 1 0 0 1 0] "integer indices" [0 1 2 0 2 3])");
    const double radiance = 100 / (half_turn * 16 * half_turn);
    CHECK(material_of<model::Emissive>(scene, 0).emission.amount == Approx(radiance));
    CHECK(material_of<model::Emissive>(scene, 1).emission.unit == model::Unit::lumens);
    CHECK(material_of<model::Emissive>(scene, 1).emission.amount == 200);
}

TEST_CASE("lights are placed, aimed and given in photometric units") {
    const model::Scene scene = read_world(R"(
        Translate 0 0 1
        LightSource "point" "point3 from" [1 2 3] "spectrum I" [500 9 600 9] "float power" 8
        LightSource "spot" "point3 to" [3 0 0] "float coneangle" 60 "float conedeltaangle" 0
            "float power" 5
        LightSource "infinite" "float illuminance" 10 "float scale" 2
        Scale 1 2 1
        LightSource "distant" "point3 from" [4 1.5 0] "point3 to" [0 0 0] "float illuminance" 7
        LightSource "point" "float scale" 0)");
    REQUIRE(scene.lights.size() == 4);
    CHECK(near(scene.lights[0].world_from_light.at(0).origin, {1, 2, 4}));
    CHECK(as<model::PointLight>(scene.lights[0].kind).emission.amount == Approx(2 / half_turn));

    // A cone of 60 degrees holds π steradians.
    CHECK(near(scene.lights[1].world_from_light.at(0).z, {1, 0, 0}));
    CHECK(as<model::SpotLight>(scene.lights[1].kind).emission.amount == Approx(5 / half_turn));

    const auto& sky = as<model::UniformEnvironment>(scene.lights[2].kind);
    CHECK(sky.emission.amount == Approx(20 / half_turn));

    CHECK(near(scene.lights[3].world_from_light.at(0).z, {0.8, 0.6, 0}));
    CHECK(as<model::DistantLight>(scene.lights[3].kind).emission.unit == model::Unit::lux);
    CHECK(as<model::DistantLight>(scene.lights[3].kind).emission.amount == 7);
}

TEST_CASE("an environment picture is an equal-area map that keeps its mirroring") {
    const Scratch scratch;
    scratch.write("sky.exr", "");
    const model::Scene scene = read_world(
        R"(Scale -1 1 1 LightSource "infinite" "string filename" "sky.exr" "float scale" 3)",
        scratch);
    const auto& sky = as<model::ImageEnvironment>(scene.lights.at(0).kind);
    CHECK(sky.layout == model::SphereLayout::equal_area);
    CHECK(sky.amount == 3);
    CHECK(scene.lights[0].world_from_light.at(0).determinant() < 0);
    CHECK(scene.input_files.back() == scratch / "sky.exr");
}

TEST_CASE("layered, thin and mixed materials keep their parameters, and a shape its alpha") {
    const model::Scene scene = read_world(R"(
        Texture "checks" "float" "checkerboard"
        MakeNamedMaterial "lacquer" "string type" "coatedconductor" "float interface.eta" 1.7
            "float thickness" 0.2 "texture displacement" "checks"
        MakeNamedMaterial "leaf" "string type" "diffusetransmission"
        Material "mix" "string materials" ["lacquer" "leaf"]
        Shape "sphere"
        Shape "sphere" "texture alpha" "checks"
        Shape "sphere" "texture alpha" "checks"
        Material "thindielectric" "float eta" 1.6
        Shape "sphere" "float alpha" 1)");
    const auto material = [&](int object) {
        return scene.materials.at(scene.objects.at(object).material.index);
    };
    const auto& mix = material_of<model::Mix>(scene);
    const model::Material& lacquer = scene.materials.at(mix.first.index);
    CHECK(lacquer.relief.has_value());
    CHECK(model::value_at(as<model::CoatedConductor>(lacquer.kind).coat.ior, 550) ==
          doctest::Approx(1.7));
    CHECK(as<model::CoatedConductor>(lacquer.kind).coat.optical_depth == doctest::Approx(0.2));
    CHECK(holds_alternative<model::Translucent>(scene.materials.at(mix.second.index).kind));
    CHECK((!material(0).opacity && material(1).opacity && !material(3).opacity));
    CHECK(scene.objects[1].material == scene.objects[2].material);
    CHECK(model::value_at(material_of<model::Pane>(scene, 3).ior, 550) == doctest::Approx(1.6));

    const std::string start = R"(WorldBegin NamedMaterial "a" Shape "sphere"
        MakeNamedMaterial "a" "string type" "mix" "string materials" )";
    CHECK(contains(error_of(start + R"(["a" "a"])"), "contains itself"));
    CHECK(contains(error_of(start + R"(["b" "a"])"), "unknown material"));
    CHECK(contains(error_of(start + R"("a")"), "two materials"));
}
