// The materials that need transport's help: sheets, holes, mixes, relief and dyes.

#include "balmer/spectrum/cie.hpp"
#include "balmer/support/error.hpp"

#include "rendering.hpp"

namespace balmer::test {
namespace {

const Text canopy = "shape = 'rectangle', corner = [-20, -20, 1], edges = [[40, 0, 0], [0, 40, 0]]";
const Text white_sky = light("type = 'uniform', luminance = 1");

/// What gets through a canopy from a point light, at this angle from the zenith.
double passed_by(const Text& material, double degrees = 0) {
    const double angle = degrees * exact_pi / 180;
    const Text lamp = light(fmt::format(
        "type = 'point', candela = 1000, position = [{}, 0.1e-3, 2]", 2 * std::tan(angle)));
    return lux_from(lamp + object(canopy, material), 256) / (250 * std::pow(std::cos(angle), 3));
}

/// A picture of one texel, in the layout of a TGA file.
void write_rgba(const Text& name, int grey, int alpha) {
    Text bytes("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08", 18);
    scene_folder().write(name, bytes + Text(3, static_cast<char>(grey)) + static_cast<char>(alpha));
}

/// A floor two metres wide, with u along x and v along y, from above.
Text floor_of(const Text& material, const Text& edges = "[[2, 0, 0], [0, 2, 0]]") {
    return looking_down(1, 0.2, 4) +
           object("shape = 'rectangle', corner = [-1, -1, 0], edges = " + edges, material);
}

/// The shading normal of a white floor, from its brightness under three suns.
Vec3d shading_normal_of(const Text& scene) {
    const auto lit_from = [&](const Text& direction) {
        const Text sun = light("type = 'distant', lux = 1, direction = " + direction);
        return exact_pi * mean_luminance(rendered(scene + sun));
    };
    const double z = lit_from("[0, 0, -1]");
    return {std::sqrt(2.0) * lit_from("[-1, 0, -1]") - z,
            std::sqrt(2.0) * lit_from("[0, -1, -1]") - z, z};
}

/// The XYZ of a glow of one photon for each that a joule at 1 nm holds.
Vec3d glow_xyz(double centre_nm, double sigma_nm) {
    Vec3d xyz;
    double photons = 0;
    for (int nm = 360; nm <= 830; ++nm) {
        const double power = std::exp(-square((nm - centre_nm) / sigma_nm) / 2);
        xyz += cie_xyz(nm) * power;
        photons += power * nm;
    }
    return xyz * (lumens_per_watt / photons);
}

/// A card of dye under a lamp that gives it 1 W/m².
Text dyed_card(const Text& spectrum, const Text& reflectance = "0") {
    return floor_of(
               "type = 'fluorescent', quantum_yield = 0.8, emission = { gaussian = [520, 15] }, "
               "excitation = { table = [[240, 0.6], [450, 0.6]] }, reflectance = " +
               reflectance) +
           light(fmt::format("type = 'point', position = [0, 0, 100], watts = {}, spectrum = {}",
                             4e4 * exact_pi, spectrum));
}

}  // namespace

TEST_CASE("a point light shines through a pane by the exact figures of a slab") {
    const Text pane = "type = 'pane', ior = 1.52";
    CHECK(passed_by(pane) == within(1e-3, 0.9183));
    CHECK(passed_by(pane, 45) == within(1e-3, 0.9025));
    CHECK(passed_by(pane, 60) == within(1e-3, 0.8435));
    CHECK(passed_by(pane, 80) == within(1e-3, 0.4560));
    CHECK(passed_by(pane + ", transmittance = 0.35") == within(1e-3, 0.35));
}

TEST_CASE("cut-outs cast shadows as light as they look") {
    write_rgba("leaf.tga", 255, 51);
    write_rgba("mask.tga", 102, 255);
    const Text black = "type = 'diffuse', reflectance = 0, opacity = ";
    CHECK(passed_by(black + "0.3") == within(1e-3, 0.7));
    CHECK(passed_by(black + "{ image = 'leaf.tga' }") == within(1e-3, 0.8));
    CHECK(passed_by(black + "{ image = 'mask.tga' }") == within(1e-3, 0.6));
    CHECK(passed_by(black + "{ image = 'leaf.tga', channel = 'green' }") == 0);
    const Text half = black + "{ checker = [1, 0], tiles = [2, 1] }";
    CHECK(passed_by(half, -20) == 0);
    CHECK(passed_by(half, 20) == within(1e-3, 1));
    CHECK(mean_luminance(rendered(floor_of(black + "0.3") + white_sky, {1024})) ==
          within(5e-3, 0.7));
}

TEST_CASE("an emitter's holes give no light") {
    const Text lamp = "type = 'emissive', luminance = 10, opacity = 0.25";
    CHECK(mean_luminance(rendered(floor_of(lamp))) == within(2e-3, 2.5));
    const Text disc = "shape = 'disc', center = [0, 0, 1], normal = [0, 0, -1], radius = 1";
    CHECK(lux_from(object(disc, lamp)) == within(5e-3, 2.5 * exact_pi / 2));
}

TEST_CASE("a mix weighs its parts, their holes and their shadows") {
    const auto mix_of = [](const Text& first, const Text& second) {
        return fmt::format("type = 'mix', amount = 0.25, materials = [{{ {} }}, {{ {} }}]", first,
                           second);
    };
    const auto seen = [](const Text& material) {
        return mean_luminance(rendered(floor_of(material) + white_sky, {1024}));
    };
    CHECK(seen(mix_of(matte(0.2), "type = 'mirror'")) == within(5e-3, 0.4));
    const Text gauze = mix_of(matte(0) + ", opacity = 0.6", matte(0));
    CHECK(seen(gauze) == within(0.01, 0.3));
    CHECK(passed_by(gauze) == within(1e-3, 0.3));
    CHECK(passed_by(mix_of(matte(0), "type = 'pane', ior = 1.52")) == within(1e-3, 0.9183 / 4));
}

TEST_CASE("a translucent sheet glows with the light behind it") {
    const Text sun = light("type = 'distant', lux = 1, direction = [0, 0, 1]");
    const Text sheet = floor_of("type = 'translucent', reflectance = 0.5, transmittance = 0.3");
    CHECK(mean_luminance(rendered(sheet + sun)) == within(2e-3, 0.3 / exact_pi));
}

TEST_CASE("a bump map tilts the normal against its slope, and a normal map to where it points") {
    const Text white = matte(1) + ", ";
    const Text mirrored_edges = "[[0, 2, 0], [2, 0, 0]]";
    const Text slope = white + "bump = { gradient = [0, 0.5], to = [1, 0] }";
    CHECK(relative_gap(shading_normal_of(floor_of(slope)), normalize(Vec3d{-0.25, 0, 1})) < 3e-3);
    // This floor faces down, so its bumps are hollows from above.
    CHECK(relative_gap(shading_normal_of(floor_of(slope, mirrored_edges)),
                       normalize(Vec3d{0, 0.25, 1})) < 3e-3);

    write_texels("ramp.exr", {8, 8}, [](int, int y) { return Vec3f{1, 1, 1} * (1 - y / 8.0F); });
    CHECK(relative_gap(
              shading_normal_of(floor_of(white + "bump = { image = 'ramp.exr', scale = 0.6 }")),
              normalize(Vec3d{0, -0.3, 1})) < 3e-3);

    write_texels("normals.exr", {1, 1}, [](int, int) { return Vec3f{0.6F, 0.35F, 1}; });
    const auto mapped = [&](const Text& more) {
        return shading_normal_of(
            floor_of(white + "normal_map = { image = 'normals.exr'" + more + " }"));
    };
    CHECK(relative_gap(mapped(""), normalize(Vec3d{0.2, -0.3, 1})) < 3e-3);
    CHECK(relative_gap(mapped(", scale = 0.5, tiles = [1, -1]"), normalize(Vec3d{0.1, 0.15, 1})) <
          3e-3);
}

TEST_CASE("steep bumps neither leak light nor go black at a grazing view") {
    const Text bumps = ", bump = { noise = [0, 0.3], tiles = 20 }";
    const Text below = light("type = 'distant', lux = 1, direction = [1, 0, 0.2]");
    CHECK(mean_luminance(rendered(floor_of(matte(1) + bumps) + below)) == 0);
    const Text mirror = camera("position = [0, -3, 0.2], look_at = [0, 0, 0], fov = 1", {16, 16}) +
                        object("shape = 'disc', radius = 1", "type = 'mirror'" + bumps);
    CHECK(mean_luminance(rendered(mirror + white_sky, {64})) == within(2e-3, 1));
}

TEST_CASE("a dye gives its yield of photons for those that it takes from an ultraviolet line") {
    for (const double nm : {365.0, 254.0, 240.0}) {
        const Vec3d found =
            mean_xyz(rendered(dyed_card(fmt::format("{{ lines = [[{}, 1]] }}", nm)), {4096}));
        CHECK(relative_gap(found, glow_xyz(520, 15) * (nm * 0.6 * 0.8 / exact_pi)) < 0.01);
    }
}

TEST_CASE("under white light a dye glows, and reflects what it leaves") {
    // Even from 300 to 700 nm, of which the dye takes in the part below 450.
    const Text white = "{ table = [[300, 1], [700, 1]] }";
    const double photons = (square(450.0) - square(300.0)) / 2 / 400;
    Vec3d expected = glow_xyz(520, 15) * (photons * 0.6 * 0.8);
    for (int nm = 360; nm < 700; ++nm) {
        expected += cie_xyz(nm + 0.5) * (lumens_per_watt * 0.5 * (nm < 450 ? 0.4 : 1) / 400);
    }
    CHECK(relative_gap(mean_xyz(rendered(dyed_card(white, "0.5"), {4096})), expected / exact_pi) <
          0.01);
}

TEST_CASE("a disc shows a texture as a square would, and a mesh without coordinates refuses one") {
    const Text checks = "type = 'diffuse', reflectance = { checker = [0, 1], tiles = [4, 1] }";
    const image::Picture disc = rendered(
        camera("type = 'orthographic', height = 0.5, position = [0, 0, 1], look_at = [0, 0, 0], "
               "up = [0, 1, 0]",
               {4, 1}) +
        object("shape = 'disc', radius = 1", checks) + white_sky);
    CHECK(luminance_at(disc, 1, 0) == within(0.01, 1));
    CHECK(luminance_at(disc, 2, 0) == 0);

    const Text bare =
        "shape = 'mesh', vertices = [[0, 0, 1], [1, 0, 1], [0, 1, 1]], faces = [[0, 1, 2]]";
    CHECK(contains(message_of<InputError>([&] { lux_from(object(bare, checks)); }),
                   "no texture coordinates"));
    CHECK(lux_from(emitter(bare, "luminance = 1, two_sided = true, opacity = 0.5"), 16) > 0);
}

}  // namespace balmer::test
