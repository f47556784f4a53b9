// Inputs that have broken other renderers. docs/robustness.md lists them, with those tested
// elsewhere.

#include <malloc.h>

#include "balmer/render/render.hpp"
#include "balmer/study/measure.hpp"

#include "glance.hpp"
#include "transport/estimate.hpp"
#include "trial.hpp"

namespace balmer::test {
namespace {

const Text side_view = camera("position = [0, -3, 0], look_at = [0, 0, 0], fov = 30", {8, 8});
const Text unit_ball = "shape = 'sphere', radius = 1";
const Text furnace = light("type = 'uniform', luminance = 1");

model::Scene pbrt_scene(const Text& text) {
    return import::read_scene(scene_folder().write("scene.pbrt", text));
}

study::Results measured(const Text& scene) {
    return study::measure(import::read_scene(scene_folder().write("study.toml", scene)), {});
}

}  // namespace

TEST_CASE("a roughness of zero along one axis is the limit of small ones") {
    const Text lamp = emitter("shape = 'sphere', center = [2, -3, 1], radius = 1.5");
    for (const char* type : {"'conductor', metal = 'gold'", "'glass'", "'coated'"}) {
        const auto ball = [&](double u) {
            const Text keys = fmt::format("type = {}, roughness = [{}, 0.5]", type, u);
            return rendered(side_view + lamp + object(unit_ball, keys));
        };
        INFO(Text(type));
        CHECK(difference_of(ball(0.01), ball(0)) < 0.01);
    }
}

TEST_CASE("an anisotropy of 1 or -1 in a pbrt scene gives finite pixels") {
    for (const int g : {-1, 1}) {
        const Glance glance = glance_at(pbrt_scene(fmt::format(
            R"(MakeNamedMedium "a" "string type" "homogeneous" "float g" {} WorldBegin
               LightSource "infinite" MediumInterface "a" "" Material "interface"
               Translate 0 0 2 Shape "sphere")",
            g)));
        CHECK(glance.discarded == 0);
        CHECK(is_amount(glance.pixels[21].y));
        CHECK(glance.pixels[21].y > 0);
    }
}

TEST_CASE("paths end in a dense white solid that touches a plane, and among perfect mirrors") {
    const Text wall = object("shape = 'plane', point = [0, 1, 0], normal = [0, -1, 0]", matte(1));
    const Text wax = object(unit_ball, "type = 'glass', scattering = 1e6");
    CHECK(mean_luminance(rendered(side_view + furnace + wall + wax, {4})) > 0);
    const Text shell = object("shape = 'sphere', radius = 5", "type = 'mirror'");
    CHECK(mean_luminance(rendered(side_view + furnace + shell, {4})) == 0);
}

TEST_CASE("a light that no path can reach gives black") {
    const Text walled_in =
        light("type = 'point', position = [0, 0, 0], candela = 9") + object(unit_ball) +
        object("shape = 'sphere', center = [1, -1, 0], radius = 0.3", "type = 'glass'");
    CHECK((mean_rgb(rendered(side_view + walled_in, {16})) == Vec3d{}));
}

TEST_CASE("an RGB density next to zero acts as zero, and a white one is neutral") {
    const auto through = [](const Text& keys) {
        return mean_rgb(
            rendered(side_view + furnace + object(unit_ball, "type = 'medium', " + keys)));
    };
    const Vec3d clear = mean_rgb(rendered(side_view + furnace));
    for (const char* rgb : {"1e-45, 0, 0", "1e-38, 2e-38, 1e-39", "0, 1e-300, 1e-320"}) {
        const Text keys = fmt::format("scattering.rgb = [{0}], absorption.rgb = [{0}]", rgb);
        CHECK(length(through(keys) - clear) < 1e-3);
    }
    const Vec3d dimmed = through("scattering.rgb = [1, 1, 1], absorption.rgb = [1, 1, 1]");
    CHECK(dimmed.y < 0.6);
    CHECK(length(dimmed - through("scattering = 1, absorption = 1")) < 1e-4);
    CHECK(length(dimmed / dimmed.y - clear) < 0.01);
}

TEST_CASE("light outside the eye's range is measured") {
    for (const double nm : {330, 1050}) {
        const study::Results results =
            measured(light("type = 'point', position = [0, 0, 1], watts = 1, " + line_at(nm)) +
                     section("[[sensors]]", "type = 'points', points = [[0, 0, 0]]"));
        const study::Column* irradiance = results.sensors[0].find("irradiance");
        REQUIRE(irradiance != nullptr);
        CHECK(irradiance->values[0] == within(1e-3, 0.25 / exact_pi));
    }
}

TEST_CASE("a pbrt direction of zero, or a view along the up vector, is refused at its line") {
    for (const char* text :
         {"WorldBegin\nLightSource \"distant\" \"point3 to\" [0 0 0]",
          "WorldBegin\nLightSource \"spot\" \"point3 to\" [0 0 0]", "WorldBegin\nRotate 30 0 0 0",
          "WorldBegin\nLookAt 0 7 0  0 0 0  0 1 0"}) {
        INFO(Text(text));
        CHECK(contains(message_of<InputError>([&] { pbrt_scene(text); }), "scene.pbrt:2:"));
    }
}

TEST_CASE("a shell of glass 40 millionths above a sphere hides neither") {
    // Square on, the shell passes 96% of the glow. Were the sphere missed, all would be black.
    const Text view = camera("position = [0, -3, 0], look_at = [0, 0, 0], fov = 1", {8, 8});
    const Text shell = object("shape = 'sphere', radius = 1.00004", "type = 'glass'");
    CHECK(mean_luminance(rendered(view + shell + emitter(unit_ball))) ==
          within(0.003, 0.96 / 2.25));
}

TEST_CASE("an emitter's shading normals do not change the light that it gives") {
    // A square as far away as it is wide, with normals that lean by 45°.
    scene_folder().write("leaning.obj",
                         "v -0.5 -0.5 1\nv -0.5 0.5 1\nv 0.5 0.5 1\nv 0.5 -0.5 1\nvn 1 0 -1\n"
                         "vn 0 1 -1\nf 1//1 2//2 3//1 4//2\n");
    const Text lamp = emitter("shape = 'mesh', file = 'leaning.obj'");
    const double side = 1 / std::sqrt(5);
    CHECK(lux_from(lamp) == within(2e-3, 4 * side * std::atan(side)));
    // A glossy card finds it mostly by scattering, where the matte one mostly samples the light.
    const Text card =
        looking_down(0.5, 0.5) + object("shape = 'disc', radius = 1",
                                        "type = 'conductor', reflectance = 1, roughness = 0.4");
    const Text flat = emitter("shape = 'mesh', file = 'leaning.obj', smooth = false");
    check_agreement(Trials(card + lamp, 32).luminance(), Trials(card + flat, 32).luminance(),
                    0.005);
}

TEST_CASE("a PLY face with no corners is skipped") {
    const auto scene = get<model::Scene>(
        Trial(format_named("ply"))
            .read("ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
                  "property float z\nelement face 3\nproperty list uchar uint "
                  "vertex_indices\nend_header\n"
                  "0 0 0\n1 0 0\n1 1 0\n0 1 0\n0\n4 0 1 2 3\n0\n"));
    CHECK(get<std::shared_ptr<const model::Mesh>>(scene.objects.at(0).shape)->triangles.size() ==
          2);
}

TEST_CASE("memory does not grow with the number of samples") {
    const PreparedScene prepared(import::read_scene(scene_folder().write(
        "scene.toml", side_view + light("type = 'point', position = [0, 0, 3], candela = 9") +
                          object(unit_ball))));
    const auto most_bytes = [&](std::uint32_t samples) {
        std::size_t most = 0;
        int looks = 0;
        render(prepared, {.samples_per_pixel = samples, .on_progress = [&](double) {
                              most = std::max(most, mallinfo2().uordblks + mallinfo2().hblkhd);
                              ++looks;
                          }});
        CHECK(looks > 1);
        return most;
    };
    const std::size_t few = most_bytes(1024);
    // Keeping one float for each further sample would take 3.9 MB.
    CHECK(most_bytes(16384) < few + 1'000'000);
}

TEST_CASE("a 650 nm laser has the observer's colour and its own power") {
    // The CIE's table gives 0.2835, 0.1070 and 0 there.
    const Text laser = light("type = 'point', position = [0, 0, 1], watts = 1, " + line_at(650));
    const Vec3d xyz = mean_xyz(rendered(meter() + laser, {4}));
    CHECK(xyz.y == within(3e-3, 683 * 0.107 / (4 * square(exact_pi))));
    CHECK(xyz.x / xyz.y == within(1e-4, 0.2835 / 0.107));
}

TEST_CASE("a grid of meters sees a point light") {
    // The square is a sixth of all that the lamp lights, so its mean is 100 cd times 4π / 6 / 4 m².
    const study::Results results =
        measured(light("type = 'point', position = [0, 0, 1], candela = 100") +
                 section("[[sensors]]",
                         "type = 'grid', corner = [-1, -1, 0], "
                         "edges = [[2, 0, 0], [0, 2, 0]], count = [20, 20]"));
    CHECK(results.sensors[0].columns[0].statistic(model::Statistic::mean) ==
          within(2e-3, 100 * exact_pi / 6));
}

}  // namespace balmer::test
