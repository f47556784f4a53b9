#include "balmer/medium/phase.hpp"

#include "estimate.hpp"
#include "sampling/chi_square.hpp"

namespace balmer::test {
namespace {

const Text unit_cube = "shape = 'box', min = [-0.5, -0.5, -0.5], max = [0.5, 0.5, 0.5]";
const Text coloured_scattering = "scattering = { table = [[400, 6], [700, 0.5]] }";
const Text lumpy_grid =
    "density = { size = [3, 2, 2], values = [0, 1, 3, 0.2, 0, 2, 4, 1, 0, 0, 0.5, 1], "
    "min = [-0.5, -0.5, -0.5], max = [0.5, 0.5, 0.5] }";

Text glowing_floor(const Text& spectrum = "spectrum = 'D65'") {
    return emitter("shape = 'disc', center = [0, 0, -2], radius = 3", "luminance = 1, " + spectrum);
}

const Text even_sky = light("type = 'uniform', luminance = 1");
const Text glowing_dome = emitter("shape = 'sphere', radius = 3, flip = true");

void check_vanishes(const Text& material, const Text& furnace) {
    INFO(material, "\n", furnace);
    const Text empty = looking_down(2, 1) + furnace;
    check_same_picture(Trials(empty + object(unit_cube, material), 32), Trials(empty, 4), 0.012);
}

double henyey_greenstein(double g, double cos_deflection) {
    return (1 - g * g) / (4 * exact_pi * std::pow(1 + g * g - 2 * g * cos_deflection, 1.5));
}

}  // namespace

TEST_CASE("a slab passes what Beer and Lambert say, at each angle and wavelength") {
    const Text absorption = "absorption = { table = [[400, 8], [700, 0.5]] }";
    for (const double degrees : {0.0, 50.0}) {
        for (const double nm : {450.0, 650.0}) {
            INFO(degrees, " degrees, ", nm, " nm");
            const Text slab = fmt::format(
                "shape = 'box', min = [-1, -1, 0], max = [1, 1, 0.2], rotate = [{}, 0, 0]",
                degrees);
            const Text rest = looking_down(2, 0.1) + glowing_floor(line_at(nm)) + bounce_limit(2);
            const double depth = 0.2 * mix(8.0, 0.5, (nm - 400) / 300);
            const double cosine = std::cos(radians(degrees));
            check_agreement(
                Trials(rest + object(slab, "type = 'medium', " + absorption), 4).luminance(),
                {std::exp(-depth / cosine)}, 1e-4);

            const double inside = std::sqrt(1 - (1 - square(cosine)) / square(1.5));
            check_agreement(
                Trials(rest + object(slab, "type = 'glass', " + absorption), 64).luminance(),
                {std::exp(-depth / inside) * square(1 - fresnel_reflectance(cosine, 1.5))}, 0.003);
        }
    }
}

TEST_CASE("a grid dims a beam by the integral of its density") {
    // Each end cell loses an eighth of its value, as it fades towards the box.
    const double column = (1 * 7 / 8.0 + 4 + 0 + 2 * 7 / 8.0) / 4;
    const Text smoke = object(unit_cube,
                              "type = 'medium', absorption = 0.3, scattering = 0.4, density = { "
                              "size = [2, 2, 4], values = [1, 1, 1, 1, 4, 4, 4, 4, 0, 0, 0, 0, 2, "
                              "2, 2, 2], min = [-0.5, -0.5, -0.5], max = [0.5, 0.5, 0.5] }");
    const Text view = looking_down(2, 0.4) + glowing_floor() + bounce_limit(0);
    check_agreement(Trials(view + smoke, 256).luminance(), {std::exp(-0.7 * column)}, 0.004);

    const Text sun = light("type = 'distant', direction = [0, 0, -1], lux = 1") + bounce_limit(1) +
                     looking_down(-0.9, 0.4) +
                     object("shape = 'disc', center = [0, 0, -1], radius = 1", matte(1));
    check_agreement(Trials(sun + smoke, 256).luminance(), {std::exp(-0.7 * column) / exact_pi},
                    0.004);
}

TEST_CASE("media that only scatter vanish in a white furnace") {
    for (const Text& keys : std::vector<Text>{
             "scattering = 5", coloured_scattering, "scattering = 8, anisotropy = 0.95",
             "scattering = 3, anisotropy = -0.9", coloured_scattering + ", " + lumpy_grid}) {
        for (const Text& furnace : {even_sky, glowing_dome})
            check_vanishes("type = 'medium', " + keys, furnace);
    }
    check_vanishes("type = 'glass', " + coloured_scattering, even_sky);
    check_vanishes("type = 'glass', ior = 'SF11', roughness = 0.3, scattering = 2", glowing_dome);
}

TEST_CASE("cloudy glass vanishes in a furnace that sends out photons") {
    check_vanishes("type = 'glass', " + coloured_scattering, glowing_dome);
}

TEST_CASE("single scattering of a point light, with the lamp and the camera in the fog") {
    for (const double g : {0.0, 0.7, -0.5}) {
        CAPTURE(g);
        const Text scene =
            looking_down(1, 1e-3) + bounce_limit(1) +
            light("type = 'point', position = [0.3, 0, 0], candela = 1") +
            object("shape = 'box', min = [-2, -2, -2], max = [2, 2, 2]",
                   fmt::format(
                       "type = 'medium', scattering = 0.6, absorption = 0.2, anisotropy = {}", g));
        const auto from_height = [&](double z) {
            const double r = std::hypot(0.3, z);
            return 0.6 * henyey_greenstein(g, z / r) * std::exp(-0.8 * (r + 1 - z)) / square(r);
        };
        check_agreement(Trials(scene, 32).luminance(), {integral_of(from_height, -2, 1)}, 0.002);
    }
}

TEST_CASE("an even grid looks like the uniform medium") {
    const Text rest =
        looking_down(2, 1) + light("type = 'distant', direction = [1, 0.5, -1], lux = 1");
    const Text fog = "type = 'medium', anisotropy = 0.4, absorption = 0.5, " + coloured_scattering;
    const Text grid =
        ", density = { size = [2, 2, 2], values = [1, 1, 1, 1, 1, 1, 1, 1], min = [-2, -2, -2], "
        "max = [2, 2, 2] }";
    check_same_picture(Trials(rest + object(unit_cube, fog + grid), 128),
                       Trials(rest + object(unit_cube, fog), 128), 0.012);
}

TEST_CASE("the phase function is Henyey and Greenstein's, and is sampled as it claims") {
    for (const float g : {-0.9F, -0.3F, 0.0F, 1e-4F, 0.6F, 0.99F}) {
        CAPTURE(g);
        const PhaseBsdf phase{g};
        CHECK(phase.evaluate({0.6F, 0, -0.8F}).pdf == within(1e-4, henyey_greenstein(g, 0.8)));
        const Sampler<Vec3f> sampler{
            [&](const Sample& u) { return std::optional(phase.sample(u)->wi); },
            [&](Vec3f wi) { return phase.evaluate(wi).pdf; }};
        CHECK(chi_square_excess(sampler) < chance_excess);
    }
}

TEST_CASE("a camera and a lamp under water know that they are") {
    const Text rest = looking_down(1, 1e-3) + bounce_limit(1) +
                      object("shape = 'disc', radius = 1", matte(1)) +
                      light("type = 'point', position = [0, 0, 2], candela = 4");
    for (const Text shape :
         {"shape = 'box', min = [-3, -3, -1], max = [3, 3, 3]", "shape = 'sphere', radius = 3",
          "shape = 'cylinder', from = [0, 0, 0], to = [0, 0, 3], radius = 2",
          "shape = 'plane', point = [0, 0, 3]",
          "shape = 'plane', point = [0, -3, 0], normal = [0, -1, 0]"}) {
        CAPTURE(shape);
        const Text water = object(shape, "type = 'glass', ior = 1.333, absorption = 0.4");
        check_agreement(Trials(rest + water, 4).luminance(), {std::exp(-0.4 * 3) / exact_pi}, 1e-4);
    }
}

}  // namespace balmer::test
