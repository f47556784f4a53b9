#include <numbers>

#include <fmt/core.h>

#include "balmer/image/layers.hpp"
#include "balmer/render/render.hpp"

#include "fitting.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

constexpr double four_pi = 4 * std::numbers::pi;

Vec3d mean_of(const image::Layer& layer) {
    const std::size_t count = layer.channels[0].values.size();
    Vec3d sum;
    for (std::size_t i = 0; i < count; ++i) sum += cast<double>(image::triple_at(layer, i));
    return sum / static_cast<double>(count);
}

/// By the ordinary renderer, without photons, which blur a picture of so few pixels.
Vec3d mean_of_render(const std::filesystem::path& file, Texts overrides, const std::string& key,
                     double value) {
    overrides.push_back(fmt::format("{}={}", key, value));
    const PreparedScene prepared(import::read_scene(file, overrides));
    const image::Picture picture =
        render(prepared, {.samples_per_pixel = 512, .traces_light_paths = false}).picture;
    Vec3d sum;
    for (const Vec3f pixel : picture.pixels) sum += cast<double>(pixel);
    return sum / static_cast<double>(picture.pixels.size());
}

/// A room whose floor and back wall are of the material that is tried.
constexpr const char* trial_room = R"(
camera = { position = [0, -0.9, 0.3], look_at = [0, 1, -0.6], fov = 50 }
film.resolution = [16, 16]
materials.tried = { type = "diffuse", reflectance = { rgb = [0.6, 0.4, 0.2] } }
materials.glow = { type = "emissive", luminance = 30, spectrum = { rgb = [1, 0.5, 0.8] } }
objects = [
  { shape = "box", min = [-1, -1, -1], max = [1, 1.1, 1], material = { type = "diffuse", reflectance = 0.4 } },
  { shape = "rectangle", corner = [-1, -1, -0.9], edges = [[2, 0, 0], [0, 2, 0]], material = "tried" },
  { shape = "rectangle", corner = [-1, 1, -0.9], edges = [[2, 0, 0], [0, 0, 1.5]], material = "tried" },
  { shape = "rectangle", corner = [-0.8, -0.8, 0.99], edges = [[0, 1.6, 0], [1.6, 0, 0]], material = "glow" },
]
)";

constexpr const char* point_lamp =
    R"(lights.0={ type = "point", position = [0.3, 0, 0.2], lumens = 900 })";

struct Trial {
    const char* key;
    /// Of the finite difference, each way.
    double step;
    Texts overrides;
};

const std::vector<Trial> trials{
    {"materials.glow.luminance", 15},
    {"materials.glow.spectrum.rgb.1", 0.05},
    {"lights.0.lumens", 450, {point_lamp}},
    {"lights.0.position.1", 0.04, {point_lamp}},
    {"camera.fov", 2, {"camera={ position = [0, 0, -0.8], look_at = [0, 0.2, 1], fov = 70 }"}},
    {"materials.tried.reflectance.rgb.0", 0.05},
    {"objects.0.material.reflectance", 0.05},
    {"materials.tried.reflectance.gaussian.0",
     4,
     {"materials.tried.reflectance={ gaussian = [560, 60], peak = 0.8 }"}},
    {"materials.tried.reflectance.checker.1",
     0.1,
     {"materials.tried.reflectance={ checker = [0.2, 0.6] }"}},
    {"materials.tried.reflectance",
     0.06,
     {R"(materials.tried={ type = "coated", reflectance = 0.5 })"}},
    {"materials.tried.reflectance",
     0.06,
     {R"(materials.tried={ type = "mirror", reflectance = 0.6 })"}},
    {"materials.tried.reflectance",
     0.06,
     {R"(materials.tried={ type = "conductor", reflectance = 0.6, roughness = 0.5 })"}},
    {"materials.tried.base_color",
     0.06,
     {R"(materials.tried={ type = "principled", base_color = 0.5, metallic = 0.3 })"}},
    {"materials.tried.specular",
     0.1,
     {R"(materials.tried={ type = "blinn-phong", diffuse = 0.3, specular = 0.4, exponent = 9 })"}},
};

}  // namespace

TEST_CASE("a picture's derivatives have their closed forms in a sphere, with all its bounces") {
    const Scratch scratch;
    const auto file = scratch.write("sphere.toml", lit_sphere);
    const double rho = 0.7, lumens = 1000;
    const double luminance = rho * lumens / (four_pi * (1 - rho) * std::numbers::pi);
    const fit::Problem problem =
        problem_of(file, {"materials.wall.reflectance", "lights.0.lumens"}, fit::Subject::picture);
    CHECK(problem[0].role == fit::Role::reflectance);
    CHECK(problem[1].role == fit::Role::strength);

    const image::Picture lit = fit::derivative_picture(problem, {rho, lumens}, 4096, {});
    CHECK(mean_of(lit.layers[0]).y == within(0.005, luminance / (rho * (1 - rho))));
    CHECK(mean_of(lit.layers[1]).y == within(0.005, luminance / lumens));

    const image::Picture dark = fit::derivative_picture(problem, {rho, 0}, 4096, {});
    CHECK(mean_of(dark.layers[0]).y == 0);
    CHECK(mean_of(dark.layers[1]).y == within(0.005, luminance / lumens));
}

TEST_CASE("a picture's derivatives match finite differences of renders within 1%") {
    const Scratch scratch;
    const auto file = scratch.write("room.toml", trial_room);
    for (const Trial& trial : trials) {
        const fit::Problem problem =
            problem_of(file, {trial.key}, fit::Subject::picture, trial.overrides);
        const double value = problem[0].start;
        const Vec3d expected =
            (mean_of_render(file, trial.overrides, trial.key, value + trial.step) -
             mean_of_render(file, trial.overrides, trial.key, value - trial.step)) /
            (2 * trial.step);
        const Vec3d found =
            mean_of(fit::derivative_picture(problem, {value}, 512, {.seed = 1}).layers[0]);
        INFO(std::string(trial.key), " ", trial.overrides.empty() ? "" : trial.overrides[0]);
        CHECK(relative_gap(found, expected) < 0.01);
    }
}

TEST_CASE("a sensor's derivatives have their closed forms in a sphere") {
    const Scratch scratch;
    const fit::Problem problem =
        problem_of(scratch.write("sphere.toml", lit_sphere),
                   {"materials.wall.reflectance", "lights.0.lumens"}, fit::Subject::sensors);
    // D65 has as much EDI of each kind as it has lux. Only the first is kept for each light group.
    for (const char* quantity : {"lux", "rhodopic_edi"}) {
        const auto slopes =
            fit::sensor_derivatives(problem, problem.start(), 0, quantity, 0.002, 0);
        CHECK(slopes[0][0] == within(0.01, 1000 / (four_pi * 0.3 * 0.3)));
        CHECK(slopes[1][0] == within(0.01, 1 / (four_pi * 0.3)));
    }
}

TEST_CASE("a sensor's derivative by a lamp's height follows the inverse square") {
    const Scratch scratch;
    const auto file = scratch.write("lamp.toml", R"(
lights = [{ type = "point", position = [0, 0, 2], candela = 100 }]
sensors = [{ type = "points", points = [[0, 0, 0]] }])");
    const fit::Problem problem = problem_of(file, {"lights.0.position.2"}, fit::Subject::sensors);
    CHECK(fit::sensor_derivatives(problem, {2}, 0, "lux", 0.005, 0)[0][0] == within(0.01, -25));
}

TEST_CASE("the derivative by a lamp's strength includes the caustics that camera paths miss") {
    const Scratch scratch;
    const auto file = scratch.write("bulb.toml", R"(
camera = { position = [0, -1, 1], look_at = [0, 0, 0], fov = 10 }
film.resolution = [8, 8]
lights = [{ type = "point", position = [0, 0, 2], candela = 100 }]
objects = [
  { shape = "disc", radius = 0.5 },
  { shape = "sphere", center = [0, 0, 2], radius = 0.2, material = { type = "glass" } },
])");
    const fit::Problem problem = problem_of(file, {"lights.0.candela"}, fit::Subject::picture);
    // What the bulb reflects comes back through its centre, so all the light gets out.
    CHECK(mean_of(fit::derivative_picture(problem, {100}, 4096, {}).layers[0]).y ==
          within(0.05, 0.5 / (4 * std::numbers::pi)));
}
