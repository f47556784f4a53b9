#include "balmer/spectrum/cie.hpp"

#include "layered.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// Caustics that are seen directly, in a mirror and in fog.
const Text still_life =
    camera("position = [0, -4, 2], look_at = [0, 0, 0.3]", {16, 12}, "filter = 'mitchell'") +
    object(ground, "type = 'coated', reflectance = { rgb = [0.7, 0.3, 0.2] }, roughness = 0.3") +
    object("shape = 'sphere', center = [0, 0, 0.7], radius = 0.5", "type = 'glass', ior = 'SF11'") +
    object("shape = 'rectangle', corner = [-2, 1, 0], edges = [[4, 0, 0], [0, 0, 2]]",
           "type = 'mirror'") +
    object("shape = 'box', min = [0.7, -1, 0.1], max = [1.5, 0, 1]",
           "type = 'medium', scattering = 1");
const Text key_lamp = light(
    "type = 'point', position = [-1, 0, 3], candela = 30, spectrum = { blackbody = 2700 }, "
    "group = 'key'");
const Text rim_bulb = "shape = 'sphere', center = [-1.2, 0, 1], radius = 0.2";
const Text rim_lamp = emitter(rim_bulb, "luminance = 20, spectrum = 'D65', group = 'rim light'");

/// The worst gap between a pixel and the sum of the layers so named, over the pixel's size.
double worst_gap(const image::Picture& picture, const Text& prefix) {
    std::vector<Vec3d> sums(picture.pixels.size());
    for (const image::Layer& layer : picture.layers) {
        if (!layer.name.starts_with(prefix)) continue;
        const image::Picture part = showing(picture, layer.name);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += cast<double>(part.pixels[i]);
    }
    double worst = 0;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const Vec3d pixel = cast<double>(picture.pixels[i]);
        worst = worse(worst, relative_gap(sums[i], pixel));
    }
    return worst;
}

Vec3d xyz_of_bands(const image::BandLayout& layout, const image::BandPlanes& planes) {
    Vec3d xyz;
    for (int band = 0; band < layout.count; ++band)
        xyz +=
            cie_xyz(layout.centre_nm(band)) * (mean_of(planes[band]) * layout.width_nm * 683.002);
    return xyz;
}

double layer_luminance(const image::Picture& picture, const Text& layer) {
    return mean_luminance(showing(picture, layer));
}

}  // namespace

TEST_CASE("lobes and light groups each sum to the picture, which passes and threads leave alone") {
    const Text scene = still_life + key_lamp + rim_lamp + white_sky;
    const Passes passes{true, true, true,  true, true, true,
                        true, true, false, true, true, image::BandRequest{}};
    const image::Picture picture = layered(scene, passes, {.samples = 64});
    CHECK(worst_gap(picture, "lobe_") < 1e-5);
    CHECK(worst_gap(picture, "light_") < 1e-5);
    for (const char* layer :
         {"lobe_emission", "lobe_diffuse_indirect", "lobe_glossy_direct",
          "lobe_transmission_indirect", "lobe_volume_direct", "light_rim_light"})
        CHECK_MESSAGE(layer_luminance(picture, layer) > 0, layer);
    CHECK(picture.pixels == rendered(scene, {.samples = 64}).pixels);

    const image::Picture threaded = layered(scene, passes, {.samples = 64, .threads = 3});
    for (std::size_t i = 0; i < picture.layers.size(); ++i) {
        for (std::size_t c = 0; c < picture.layers[i].channels.size(); ++c)
            CHECK(picture.layers[i].channels[c].values == threaded.layers[i].channels[c].values);
    }
}

TEST_CASE("a light group is the picture that its lamps give alone") {
    const image::Picture both = layered(still_life + key_lamp + rim_lamp, {.lights = true}, {2048});
    for (const auto& [layer, lamp] : {std::pair{"light_key", key_lamp + object(rim_bulb, matte(0))},
                                      {"light_rim_light", rim_lamp}}) {
        const Vec3d alone = mean_xyz(rendered(still_life + lamp, {.samples = 1024, .seed = 1}));
        for (int axis = 0; axis < 3; ++axis)
            CHECK(mean_xyz(showing(both, layer))[axis] == within(0.015, alone[axis]));
    }
}

TEST_CASE("a coat's highlight and its base go to their own lobes") {
    const auto lit = [](const Text& base) {
        return layered(
            looking_down(1, 1) +
                object(ground, "type = 'coated', roughness = 0.5, reflectance = " + base) +
                light("type = 'distant', direction = [0.3, 0, -1], lux = 1") + white_sky,
            {.lobes = true});
    };
    const image::Picture white = lit("0.9");
    const image::Picture black = lit("0");
    CHECK(layer_luminance(black, "lobe_diffuse_direct") == 0);
    CHECK(layer_luminance(white, "lobe_glossy_direct") == within(0.01, mean_luminance(black)));
    CHECK(layer_luminance(white, "lobe_diffuse_indirect") == 0);
}

TEST_CASE("bands integrate to the picture's XYZ") {
    const Text lines = light(
        "type = 'point', position = [-1, 0, 3], candela = 30, "
        "spectrum = { lines = [[435.83, 1], [546.07, 1], [589.59, 0.5]] }");
    for (const auto& [lamps, layout] :
         {std::pair{key_lamp + rim_lamp, image::BandLayout{}}, {lines, {380, 1, 401}}}) {
        const image::Picture picture =
            layered(still_life + lamps, {.bands = {{layout, true}}}, {.samples = 512});
        const image::SpectralBands spectra = picture.spectra.value_or(image::SpectralBands{});
        const image::LightGroupBands& group = spectra.groups.at(0);
        for (int axis = 0; axis < 3; ++axis) {
            CAPTURE(axis);
            CHECK(xyz_of_bands(layout, spectra.radiance)[axis] ==
                  within(0.005, mean_xyz(picture)[axis]));
            CHECK(xyz_of_bands(layout, group.radiance)[axis] ==
                  within(0.005, mean_xyz(showing(picture, group.layer))[axis]));
        }
        image::BandPlanes lamp;
        for (const double watts : group.lamp) lamp.push_back({static_cast<float>(watts)});
        CHECK(xyz_of_bands(layout, lamp).y == within(0.005, 1));
    }
}

TEST_CASE("variance foretells the difference between seeds") {
    // Light paths find all of this floor's light.
    const Text scene =
        looking_down(0.5, 1, 48) + object(ground, matte(0.5)) +
        object(card(2, 4), "type = 'mirror'") +
        light("type = 'spot', position = [0, 0, 1], direction = [0, 0, 1], candela = 9");
    const image::Picture first = layered(scene, {.variance = true}, {.samples = 32});
    const image::Picture second = layered(scene, {.variance = true}, {.samples = 32, .seed = 1});
    double squares = 0;
    for (std::size_t i = 0; i < first.pixels.size(); ++i)
        squares += square(xyz_of(first.pixels[i] - second.pixels[i]).y) / first.pixels.size();
    CHECK(mean_of(channel(first, "variance.V")) + mean_of(channel(second, "variance.V")) ==
          within(0.2, squares));
}
