// Renders of the square, seen square on so that it fills the frame.

#include <numbers>

#include <fmt/core.h>

#include "balmer/render/render.hpp"
#include "balmer/spectrum/cie.hpp"

#include "asset.hpp"

namespace balmer::test {
namespace {

constexpr Vec3d red{1, 0, 0}, green{0, 1, 0}, blue{0, 0, 1}, white{1, 1, 1};

/// Adds a material, a camera, and a 2 by 2 texture: red and green over blue and clear white.
Asset stage(const std::string& material) {
    Asset asset;
    asset.primitive()["material"] = asset.add("materials", parsed("{" + material + "}"));
    asset.add("nodes", parsed("{'camera': 0, 'translation': [0, 0, 3]}"));
    asset.add("cameras",
              parsed("{'type': 'orthographic', 'orthographic': {'xmag': 1, 'ymag': 1}}"));
    const std::vector<std::uint8_t> tga{0, 0,   2,   0, 0,  0,    0,   0,   0,   0,   0, 0,
                                        2, 0,   2,   0, 32, 0x28, 0,   0,   255, 255, 0, 255,
                                        0, 255, 255, 0, 0,  255,  255, 255, 255, 64};
    asset.add("images", {{"bufferView", asset.view(bytes_of(tga))}});
    asset.with("{'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{'magFilter': 9728}]}");
    return asset;
}

/// A material that shows the texture, with these further keys in its reference.
std::string unlit(const std::string& keys = "") {
    return "'extensions': {'KHR_materials_unlit': {}}, 'pbrMetallicRoughness': "
           "{'baseColorTexture': {'index': 0" +
           keys + "}}";
}

std::string smooth(const std::string& extensions, double colour = 1) {
    return fmt::format(
        "'pbrMetallicRoughness': {{'metallicFactor': 0, 'roughnessFactor': 0, "
        "'baseColorFactor': [{0}, {0}, {0}, 1]}}, 'extensions': {{{1}}}",
        colour, extensions);
}

const std::string matte = smooth("'KHR_materials_specular': {'specularFactor': 0}");

void add_light(Asset& asset, const std::string& light, const std::string& node) {
    asset.root["extensions"]["KHR_lights_punctual"]["lights"][0] = parsed("{" + light + "}");
    asset.add("nodes",
              parsed("{'extensions': {'KHR_lights_punctual': {'light': 0}}, " + node + "}"));
}

/// A glow of 1 cd/m² that faces the square from this height.
void add_backdrop(Asset& asset, double z) {
    json primitive = asset.primitive();
    primitive["material"] = asset.add(
        "materials", parsed("{'doubleSided': true, 'extensions': {'KHR_materials_unlit': {}}}"));
    const std::size_t mesh = asset.add("meshes", {{"primitives", json::array({primitive})}});
    asset.add("nodes", {{"mesh", mesh}, {"translation", {0, 0, z}}, {"scale", {2, 2, 2}}});
}

std::vector<Vec3d> pixels_of(const Asset& asset, int side = 2, Vec2d shutter = {}) {
    model::Scene scene = asset.read();
    if (scene.camera) {
        scene.camera->shutter_open = shutter.x;
        scene.camera->shutter_close = shutter.y;
    }
    scene.film.resolution = {side, side};
    scene.film.filter = {model::BoxFilter{}, {0.5, 0.5}};
    const PreparedScene prepared(scene);
    const RenderResult result = render(prepared, {.samples_per_pixel = 4096});
    CHECK(result.counts.discarded == 0);
    std::vector<Vec3d> pixels;
    pixels.reserve(result.picture.pixels.size());
    for (const Vec3f pixel : result.picture.pixels) pixels.push_back(cast<double>(pixel));
    return pixels;
}

void check_pixels(const Asset& asset, const std::vector<Vec3d>& expected) {
    const std::vector<Vec3d> pixels = pixels_of(asset, expected.size() == 1 ? 1 : 2);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        INFO("pixel ", i, ": ", pixels[i].x, " ", pixels[i].y, " ", pixels[i].z);
        CHECK(near(pixels[i], expected[i], 0.02));
    }
}

void check_luminance(const Asset& asset, double expected) {
    CHECK(xyz_from_rec709.vector(pixels_of(asset, 1)[0]).y == within(0.01, expected));
}

}  // namespace

TEST_CASE("a picture stands upright, and is moved, turned and mirrored") {
    const auto transformed = [](const std::string& keys) {
        return stage(unlit(", 'extensions': {'KHR_texture_transform': {" + keys + "}}"));
    };
    check_pixels(stage(unlit()), {red, green, blue, white});
    check_pixels(transformed("'offset': [0, 0.5]"), {blue, white, red, green});
    // The example in the extension's text, which shows the lower left quarter.
    check_pixels(transformed("'offset': [0, 1], 'rotation': 1.57079632679, 'scale': [0.5, 0.5]"),
                 {blue, blue, blue, blue});
    check_pixels(transformed("'offset': [0, 1], 'rotation': 1.57079632679"),
                 {blue, red, white, green});
    check_pixels(transformed("'offset': [1, 1]")
                     .with("{'samplers': [{'magFilter': 9728, 'wrapS': 33648, 'wrapT': 33071}]}"),
                 {white, blue, white, blue});
}

TEST_CASE("a material may read two sets of coordinates") {
    Asset asset = stage(
        R"('alphaMode': 'MASK', 'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 0, 'texCoord': 1},
                           'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}})");
    asset.attributes()["TEXCOORD_1"] = asset.floats("VEC2", {1, 1, 0, 1, 0, 0, 1, 0});
    check_pixels(asset, {green, red, white, {}});
}

TEST_CASE("alpha is ignored, blended or cut") {
    const auto corner = [](const std::string& keys) { return pixels_of(stage(unlit() + keys))[3]; };
    CHECK(near(corner(", 'alphaMode': 'BLEND'"), white * (64 / 255.0), 0.01));
    CHECK(corner(", 'alphaMode': 'MASK'") == Vec3d{});
    CHECK(near(corner(", 'alphaMode': 'MASK', 'alphaCutoff': 0.2"), white, 0.01));
}

TEST_CASE("vertex colours blend linearly, and need no coordinates") {
    Asset asset = stage(matte);
    asset.attributes().erase("TEXCOORD_0");
    asset.attributes()["COLOR_0"] = asset.accessor<std::uint8_t>(
        "VEC4", 5121, {204, 51, 51, 0, 0, 51, 255, 255, 0, 51, 255, 255, 204, 51, 51, 0}, true);
    add_light(asset, "'type': 'directional', 'intensity': 3.14159265", "'name': 'Sun'");
    constexpr Vec3d left{0.6, 0.2, 0.4}, right{0.2, 0.2, 0.8};
    check_pixels(asset, {left, right, left, right});

    asset.root["materials"][0] =
        parsed("{'alphaMode': 'MASK', 'extensions': {'KHR_materials_unlit': {}}}");
    check_pixels(asset, {{}, right, {}, right});
}

TEST_CASE("emission is in cd/m², and leaves the back only if that is a side") {
    const std::string glow =
        "'emissiveFactor': [0.1, 0.2, 0.05], 'extensions': {'KHR_materials_emissive_strength': "
        "{'emissiveStrength': 4}}";
    Asset asset = stage(glow);
    check_pixels(asset, {{0.4, 0.8, 0.2}});
    asset.root["nodes"][0]["scale"] = {-1, 1, 1};
    check_pixels(asset, {{0.4, 0.8, 0.2}});
    asset.root["nodes"][0]["rotation"] = {0, 1, 0, 0};
    check_pixels(asset, {{}});
    asset.root["materials"][0]["doubleSided"] = true;
    check_pixels(asset, {{0.4, 0.8, 0.2}});
}

TEST_CASE("lights give their candela and lux, filtered by their colour") {
    const auto check_lux = [](const std::string& light, const std::string& node, double lux) {
        Asset asset = stage(matte);
        asset.root["cameras"][0]["orthographic"] = {{"xmag", 1e-3}, {"ymag", 1e-3}};
        add_light(asset, light, node);
        check_luminance(asset, lux / std::numbers::pi);
    };
    check_lux("'type': 'point', 'intensity': 100", "'translation': [0, 0, 2], 'scale': [5, 5, 5]",
              25);
    check_lux("'type': 'point', 'intensity': 100, 'color': [0, 1, 0]", "'translation': [0, 0, 2]",
              25 * 0.7152);
    check_lux("'type': 'directional', 'intensity': 1000", "'rotation': [0.5, 0, 0, 0.8660254]",
              500);
    // 5 m away and at a cosine of 0.8, which is 0.6 of the way from the outer cone to the inner.
    check_lux("'type': 'spot', 'intensity': 100, 'spot': {'outerConeAngle': 1.04719755}",
              "'translation': [3, 0, 4]", 100 * 0.36 * 0.8 / 25);
}

TEST_CASE(
    "the shutter picks the frame: a mesh grows from nothing, and a light stands at its middle") {
    Asset growing = stage("'extensions': {'KHR_materials_unlit': {}}");
    growing.animate(0, "scale", "LINEAR", {0, 1}, {0, 0, 0, 1, 1, 1});
    CHECK(pixels_of(growing, 1)[0] == Vec3d{});
    CHECK(near(pixels_of(growing, 1, {12, 12})[0], white / 4, 0.02));
    CHECK(near(pixels_of(growing, 1, {0, 24})[0], white / 3, 0.03));

    Asset lit = stage(matte);
    add_light(lit, "'type': 'point', 'intensity': 31415.9", "'name': 'Lamp'");
    lit.animate(2, "translation", "LINEAR", {0, 1}, {0, 0, 50, 0, 0, 150});
    CHECK(near(pixels_of(lit, 1, {0, 24})[0], white, 0.02));
}

TEST_CASE("a normal map's green points up its picture") {
    Asset asset = stage(matte + ", 'normalTexture': {'index': 0}");
    asset.root["cameras"][0]["orthographic"] = {{"xmag", 1e-3}, {"ymag", 1e-3}};
    const std::vector<std::uint8_t> tga{0, 0, 2, 0, 0, 0,  0,    0,   0,   0,  0,
                                        0, 1, 0, 1, 0, 24, 0x20, 242, 183, 128};
    asset.root["images"][0]["bufferView"] = asset.view(bytes_of(tga));
    add_light(asset, "'type': 'point', 'intensity': 25", "'translation': [0, 3, 4]");
    check_luminance(asset,
                    dot(normalize(Vec3d{0.5, 55.5, 114.5}), {0, 0.6, 0.8}) / std::numbers::pi);
}

TEST_CASE("a thin wall passes its colour, less one face's reflection, to the eye and to shadows") {
    const std::string wall = smooth("'KHR_materials_transmission': {'transmissionFactor': 1}", 0.5);
    Asset seen = stage(wall);
    add_backdrop(seen, -1);
    check_luminance(seen, 0.96 * 0.5);

    Asset shaded = stage(matte);
    json primitive = shaded.primitive();
    primitive["material"] = shaded.add("materials", parsed("{" + wall + "}"));
    shaded.add("nodes", {{"mesh", shaded.add("meshes", {{"primitives", json::array({primitive})}})},
                         {"translation", {0, 0, 99}},
                         {"scale", {2, 2, 2}}});
    add_light(shaded, "'type': 'directional'", "'name': 'Sun'");
    check_luminance(shaded, 0.96 * 0.5 / std::numbers::pi);
}

TEST_CASE("a volume absorbs by Beer's law between two faces") {
    Asset asset = stage(smooth(
        R"('KHR_materials_transmission': {'transmissionFactor': 1}, 'KHR_materials_ior': {'ior': 2},
        'KHR_materials_volume': {'thicknessFactor': 9, 'attenuationDistance': 0.25, 'attenuationColor': [0.5, 0.5, 0.5]})"));
    asset.root["nodes"][0]["scale"] = {2, 2, 2};
    asset.add("nodes", parsed("{'mesh': 0, 'translation': [0, 0, -0.5], 'rotation': [0, 1, 0, 0], "
                              "'scale': [2, 2, 2]}"));
    add_backdrop(asset, -1);
    check_luminance(asset, square(8 / 9.0) * 0.25 / (1 - square(0.25 / 9)));
}

TEST_CASE("the highlight follows the index, the specular factors, a film and a coat") {
    const auto check_reflectance = [](const std::string& extensions, double expected) {
        Asset asset = stage(smooth(extensions, 0));
        add_backdrop(asset, 4);
        check_luminance(asset, expected);
    };
    check_reflectance("'KHR_materials_ior': {'ior': 3}", 0.25);
    check_reflectance(
        "'KHR_materials_specular': {'specularFactor': 0.5, 'specularColorFactor': [3, 3, 3]}",
        0.06);
    check_reflectance("'KHR_materials_clearcoat': {'clearcoatFactor': 1}", 0.04 + 0.96 * 0.04);
    // A thick film's fringes average out, which leaves the sum for two faces of 1/9 and 1/49.
    const double both = (1 / 9.0 + 1 / 49.0 - 2 / 441.0) / (1 - 1 / 441.0);
    check_reflectance(
        "'KHR_materials_iridescence': {'iridescenceFactor': 0.5, 'iridescenceIor': 2, "
        "'iridescenceThicknessMaximum': 3000}",
        (both + 0.04) / 2);
}

TEST_CASE("dispersion is 20 over the Abbe number, and materials keep their names") {
    const model::Scene scene =
        stage("'name': 'Flint', " + smooth(R"('KHR_materials_ior': {'ior': 1.7},
        'KHR_materials_dispersion': {'dispersion': 0.8}, 'KHR_materials_sheen': {'sheenColorFactor': [0.3, 0.3, 0.3]})"))
            .read();
    const model::Material& material = scene.materials.at(0);
    const auto& principled = get<model::Principled>(material.kind);
    const auto index = [&](double nm) {
        return model::value_at(get<model::Spectrum>(principled.ior), nm);
    };
    CHECK(material.name == "Flint");
    CHECK(index(587.56) == doctest::Approx(1.7));
    CHECK(0.7 / (index(486.13) - index(656.27)) == doctest::Approx(25).epsilon(1e-3));
    CHECK(model::value_at(get<model::Spectrum>(principled.sheen), 500) == 0.3);
}

}  // namespace balmer::test
