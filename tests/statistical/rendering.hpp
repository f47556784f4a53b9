#pragma once

#include <cstdint>
#include <functional>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "balmer/image/picture.hpp"

#include "closeness.hpp"
#include "scratch.hpp"

namespace balmer::test {

using Text = std::string;
inline constexpr double exact_pi = std::numbers::pi;

struct Settings {
    std::uint32_t samples = 256;
    std::uint64_t seed = 0;
    int threads = 1;
    std::optional<double> noise;
};

/// Where the files that scenes name are written.
const Scratch& scene_folder();

/// Writes a float picture there, with rows from the top.
void write_texels(const Text& name, Vec2i size, const std::function<Vec3f(int, int)>& texel_at);

/// Renders the text of a scene file. No sample may overflow.
image::Picture rendered(const Text& scene, const Settings& settings = {});

// Parts of a scene file, each from the keys of its table, with commas between them.
Text section(const Text& header, Text keys);
Text camera(const Text& keys, Vec2i resolution, const Text& film_keys = "filter = 'box'");
Text object(const Text& keys, const Text& material_keys = "type = 'diffuse'");
Text emitter(const Text& keys, const Text& emission_keys = "luminance = 1");
Text light(const Text& keys);
Text matte(double reflectance);

Text triple(Vec3d v);

/// A camera at this height that sees a square of this side about the z axis, with x to the right.
Text looking_down(double height, double side, int pixels = 8);

Text bounce_limit(int bounces);

/// The keys of a lamp with a single line.
Text line_at(double wavelength_nm);

/// A camera that sees a tiny card at the origin, facing up, and nothing else.
Text meter(const Text& reflectance = "1");

Vec3d xyz_of(Vec3f rgb);
double luminance_at(const image::Picture& picture, int x, int y);
Vec3d mean_rgb(const image::Picture& picture);
Vec3d mean_xyz(const image::Picture& picture);
double mean_luminance(const image::Picture& picture);

/// The illuminance at the origin, from above.
double lux_from(const Text& sources, std::uint32_t samples = 1024);

/// The total of a picture's luminance, its centre in pixels from the top left, and its variances.
struct Moments {
    double total = 0;
    Vec2d centre, variance;
};
Moments moments_of(const image::Picture& picture);

/// The mean difference of pixels' luminance, as a share of the mean.
double difference_of(const image::Picture& a, const image::Picture& b);

}  // namespace balmer::test
