#include <numbers>

#include "loading.hpp"

using namespace balmer;
using doctest::Approx;
using test::load;
using test::near;

namespace {

model::Scene with_material(const std::string& keys) { return load("materials.m = {" + keys + "}"); }

template <class Kind>
Kind material(const std::string& keys) {
    return get<Kind>(with_material(keys).materials.back().kind);
}

double at(const model::Input& input, double wavelength_nm = 550) {
    return model::value_at(get<model::Spectrum>(input), wavelength_nm);
}

double reflectance(const std::string& spectrum, double wavelength_nm) {
    return at(material<model::Diffuse>("type = 'diffuse', reflectance = " + spectrum).reflectance,
              wavelength_nm);
}

model::Light light(const std::string& keys) {
    return load("up = 'y'\nlights = [{" + keys + "}]").lights.at(0);
}

model::Emission emission(const std::string& keys) {
    return get<model::PointLight>(light("type = 'point', position = [0, 0, 0], " + keys).kind)
        .emission;
}

}  // namespace

TEST_CASE("each form of reflectance") {
    CHECK(reflectance("0.25", 500) == 0.25);
    CHECK(reflectance("{table = [[400, 0.2], [600, 0.6]]}", 450) == Approx(0.3));
    CHECK(reflectance("{gaussian = [550, 20], peak = 0.9}", 570) == Approx(0.9 * std::exp(-0.5)));
    CHECK(reflectance("{rgb = [0.3, 0.3, 0.3]}", 500) == Approx(0.3).epsilon(1e-3));
    CHECK(reflectance("'colorchecker-red'", 680) > 5 * reflectance("'colorchecker-red'", 500));
}

TEST_CASE("each form of emission, and each unit") {
    const auto warm = emission("spectrum = {blackbody = 2700}, lumens = 800");
    CHECK(get<model::BlackbodySpectrum>(warm.spectrum).kelvin == 2700);
    CHECK(warm.unit == model::Unit::lumens);
    CHECK(warm.amount == 800);

    const auto ultraviolet = emission("spectrum = {lines = [[254, 2], [222, 1]]}, watts = 1");
    CHECK(get<model::LineSpectrum>(ultraviolet.spectrum).lines.front().wavelength_nm == 222);
    CHECK(ultraviolet.unit == model::Unit::watts);
    CHECK(emission("ppf = 1").unit == model::Unit::ppf);

    for (const std::string white : {"", ", spectrum = {daylight = 6504}"}) {
        const Vec3d xyz = model::emission_xyz(emission("candela = 1" + white).spectrum);
        CHECK(xyz.x / (xyz.x + xyz.y + xyz.z) == Approx(0.3127).epsilon(2e-4));
    }
}

TEST_CASE("glass by name and by Sellmeier's formula") {
    // Schott's catalogue gives these coefficients, and an index of 1.5168 at the helium d line.
    for (const std::string ior : {"'BK7'",
                                  "{sellmeier = [[1.03961212, 0.00600069867], "
                                  "[0.231792344, 0.0200179144], [1.01046945, 103.560653]]}"}) {
        const auto glass = material<model::Glass>("type = 'glass', ior = " + ior);
        CHECK(model::value_at(glass.ior, 587.56) == Approx(1.5168));
    }
}

TEST_CASE("reflective materials") {
    CHECK(at(material<model::Mirror>("type = 'mirror'").reflectance) == 1);

    const auto gold =
        material<model::Conductor>("type = 'conductor', metal = 'gold', roughness = [0.1, 0.4]");
    CHECK(at(get<model::ComplexIndex>(gold.optics).eta, 700) < 0.3);
    CHECK(at(gold.roughness.u) == 0.1);
    CHECK(at(gold.roughness.v) == 0.4);
    const auto by_index = material<model::Conductor>("type = 'conductor', eta = 1.2, k = 7");
    CHECK(at(get<model::ComplexIndex>(by_index.optics).k) == 7);
    const auto by_colour = material<model::Conductor>("type = 'conductor', reflectance = 0.7");
    CHECK(at(get<model::NormalReflectance>(by_colour.optics).reflectance) == 0.7);

    const auto paint = material<model::CoatedDiffuse>(
        "type = 'coated', reflectance = 0.2, ior = 1.6, roughness = 0.3");
    CHECK(at(paint.reflectance) == 0.2);
    CHECK(at(paint.coat.ior) == 1.6);
    CHECK(at(paint.coat.roughness.v) == 0.3);
}

TEST_CASE("an emitter may name a surface that comes later") {
    const auto scene = load(R"([materials]
        lamp = {type = 'emissive', watts = 5, two_sided = true, surface = 'paint', pattern.checker = [0, 2]}
        paint.type = 'diffuse')");
    REQUIRE(scene.materials.size() == 2);
    const auto& lamp = get<model::Emissive>(scene.materials[1].kind);
    CHECK(lamp.two_sided);
    CHECK(scene.materials.at(lamp.surface.index).name == "paint");
    CHECK(at(get<model::CheckerTexture>(scene.textures.at(lamp.pattern.index).kind).odd) == 2);
}

TEST_CASE("textures nest, and each comes after those that it uses") {
    const auto scene = with_material(
        "type = 'diffuse', reflectance = {blend = [0.1, {product = [0.5, {image = 'wood.png', "
        "tiles = [4, 2], offset = [0.5, 0], scale = 0.8, invert = true, wrap = 'clamp', "
        "interpolate = false, encoding = 2.2}]}], amount = 0.3}");
    REQUIRE(scene.textures.size() == 3);
    const auto& image = get<model::ImageTexture>(scene.textures[0].kind);
    CHECK(image.mapping({1, 1}) == Vec2f{4.5, 2});
    CHECK(image.scale == 0.8);
    CHECK(image.invert);
    CHECK(!image.interpolate);
    CHECK(image.wrap == Wrap::clamp);
    CHECK(image.file.encoding.value_or(model::Encoding{}).gamma == 2.2);
    CHECK(scene.input_files.at(1) == image.file.path);
    CHECK(at(get<model::ProductTexture>(scene.textures[1].kind).first) == 0.5);
    CHECK(at(get<model::BlendTexture>(scene.textures[2].kind).amount) == 0.3);
}

TEST_CASE("spots and distant lights are aimed the way that their light travels") {
    for (const std::string aim : {"look_at = [1, 0, 3]", "direction = [0, -7, 0]"}) {
        const auto spot = light(
            "type = 'spot', position = [1, 2, 3], angle = 40, softness = 0.25, watts = 1, " + aim);
        CHECK(near(spot.world_from_light.at(0).point({0, 0, 2}), {1, 0, 3}));
        CHECK(get<model::SpotLight>(spot.kind).outer_degrees == 20);
        CHECK(get<model::SpotLight>(spot.kind).inner_degrees == 15);
    }
    const auto sun = light("type = 'distant', direction = [0, -2, 0], diameter = 0.5, lux = 9");
    CHECK(near(sun.world_from_light.at(0).z, {0, 1, 0}));
    CHECK(get<model::DistantLight>(sun.kind).diameter_degrees == 0.5);
}

TEST_CASE("an environment's zenith follows up") {
    CHECK(near(light("type = 'uniform', lux = 1").world_from_light.at(0).z, {0, 1, 0}));
    CHECK(near(light("type = 'gradient', lux = 1").world_from_light.at(0).z, {0, 1, 0}));
    const auto image = light("type = 'image', file = 'sky.exr', rotate = 90, lux = 7");
    CHECK(near(image.world_from_light.at(0).z, {0, 1, 0}));
    CHECK(near(image.world_from_light.at(0).x, {0, 0, -1}));
    CHECK(image.world_from_light.at(0).determinant() == Approx(1));
    CHECK(get<model::ImageEnvironment>(image.kind).unit == model::Unit::lux);
    CHECK(get<model::ImageEnvironment>(image.kind).amount == 7);
}

TEST_CASE("a gradient's stops keep their relative brightness") {
    const auto sky =
        get<model::GradientEnvironment>(light("type = 'gradient', luminance = 100").kind);
    CHECK(sky.zenith.amount == Approx(21.26 * 0.5 + 71.52 * 0.7 + 7.22).epsilon(1e-3));
    CHECK(sky.horizon.amount == Approx(100));
    CHECK(sky.nadir.amount == Approx(100));

    // A sky of L (1 + 2 cos θ) / 3 gives 7 pi L / 9 on level ground.
    const auto overcast = get<model::GradientEnvironment>(
        light("type = 'gradient', zenith = {spectrum = 'D65', scale = 3}, horizon = 'D65', "
              "nadir = 0, lux = 7000")
            .kind);
    CHECK(overcast.zenith.amount == Approx(9000 / std::numbers::pi));
    CHECK(overcast.nadir.amount == 0);
}

TEST_CASE("film and render settings") {
    const auto scene = load(R"(
        film = {resolution = [64, 32], crop = [[0.25, 0], [1, 0.5]], filter = 'box', exposure = -3}
        render = {spp = 16, max_bounces = 0})");
    CHECK(scene.film.resolution == Vec2i{64, 32});
    CHECK(scene.film.crop.lower == Vec2d{0.25, 0});
    CHECK(scene.film.crop.upper == Vec2d{1, 0.5});
    CHECK(scene.film.filter.radius == Vec2d{0.5, 0.5});
    CHECK(scene.film.exposure == 0.125);
    CHECK(scene.render.samples_per_pixel == 16);
    CHECK(scene.render.max_bounces == 0);
    CHECK(!load("").film.exposure);

    const auto filter = load("film.filter = {type = 'lanczos', tau = 2, radius = 4}").film.filter;
    CHECK(get<model::LanczosFilter>(filter.curve).tau == 2);
    CHECK(filter.radius == Vec2d{4, 4});
}
