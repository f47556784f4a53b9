// Prisms, lenses and mirrors against the formulas of geometrical optics.

#include "estimate.hpp"

namespace balmer::test {
namespace {

const Text sun_overhead = light("type = 'distant', direction = [0, 0, -1], lux = 1");

/// Sunlight on a lens at the origin, through a stop, and a white screen below that fills the view.
Text optical_bench(const Text& lens_keys, double stop_radius, double screen_depth, double side) {
    return looking_down(1e-3 - screen_depth, side, 32) + sun_overhead + bounce_limit(3) +
           object("shape = 'lens', axis = [0, 0, -1], " + lens_keys, "type = 'glass'") +
           object(fmt::format("shape = 'disc', center = [0, 0, 0.1], radius = 1, inner_radius = {}",
                              stop_radius),
                  matte(0)) +
           object(fmt::format("shape = 'disc', center = [0, 0, {}], radius = 0.5", -screen_depth),
                  matte(1));
}

/// The flux on a white screen that fills a square view of this side.
Estimate lumens_on_screen(const Trials& trials, double side) {
    return trials.of(
        [&](const image::Picture& p) { return exact_pi * square(side) * mean_luminance(p); });
}

/// That of an even disc of light, in pixels. A pixel's own width adds a twelfth to each variance.
double spot_radius(const image::Picture& picture) {
    const Vec2d variance = moments_of(picture).variance;
    return std::sqrt(2 * (variance.x + variance.y - 1 / 6.0));
}

}  // namespace

TEST_CASE("a prism turns each line by its minimum deviation, from either end of the path") {
    struct Line {
        double nm, index;
    };
    const Text prism = object("shape = 'prism', from = [0, -1, 0], to = [0, 1, 0], side = 1",
                              "type = 'glass', ior = 'BK7'");
    // Schott's catalogue indices of N-BK7 at the g, F, d and C lines.
    for (const Line line :
         {Line{435.83, 1.52668}, {486.13, 1.52238}, {587.56, 1.51680}, {656.27, 1.51432}}) {
        CAPTURE(line.nm);
        const double half = std::asin(line.index / 2) - exact_pi / 6;
        const Vec3d in{std::cos(half), 0, std::sin(half)};
        const Vec3d out{in.x, 0, -in.z};
        const Text start = triple(Vec3d{-1 / 3.0, 0, 0} - in);
        const auto past = [&](double distance) {
            return triple(Vec3d{1 / 3.0, 0, 0} + out * distance);
        };

        // In both pictures a pixel is about 0.03 degrees, and the lines span 1.1 degrees.
        const Text sighted =
            camera("fov = 0.5, look_at = [-0.33333333, 0, 0], position = " + start, {16, 16}) +
            light(fmt::format("type = 'distant', diameter = 0.25, lux = 1, direction = {}, {}",
                              triple(-out), line_at(line.nm)));
        CHECK(std::abs(moments_of(rendered(sighted + prism + bounce_limit(2))).centre.y - 8) <
              0.05);

        const Text thrown =
            camera(fmt::format("type = 'orthographic', height = 0.08, position = {}, look_at = {}",
                               past(9), past(10)),
                   {16, 16}) +
            object(fmt::format("shape = 'disc', radius = 1, center = {}, normal = {}", past(10),
                               triple(out))) +
            light(fmt::format(
                "type = 'spot', angle = 0.2, candela = 1, position = {}, direction = {}, {}", start,
                triple(in), line_at(line.nm)));
        CHECK(std::abs(moments_of(rendered(thrown + prism + bounce_limit(3))).centre.y - 8) < 0.05);
    }
}

TEST_CASE("a lens focuses where the lensmaker's equation says") {
    struct Lens {
        Text radii;
        double first_curvature, second_curvature;
    };
    constexpr double thickness = 0.006;
    for (const auto& [radii, first, second] : {Lens{"[0.2, -0.2]", 5, -5},
                                               {"[0.1, 'flat']", 10, 0},
                                               {"['flat', -0.1]", 0, -10},
                                               {"[0.08, 0.25]", 12.5, 4}}) {
        const double focal_length = 2 / (first - second + thickness * first * second / 3);
        const double focus = thickness / 2 + focal_length * (1 - thickness * first / 3);
        const Text keys =
            fmt::format("radii = {}, thickness = {}, diameter = 0.005", radii, thickness);
        CAPTURE(keys);
        // The beam is a cone, so its widths before and after the focus say where that is.
        const auto radius_at = [&](double depth) {
            return spot_radius(rendered(optical_bench(keys, 0.002, depth, 1.2e-3), {64}));
        };
        const double before = radius_at(focus - 0.04);
        const double after = radius_at(focus + 0.04);
        CHECK(focus + 0.04 * (before - after) / (before + after) == within(0.001, focus));
        CHECK((before + after) / 2 * 1.2e-3 / 32 == within(0.005, 0.002 * 0.04 / focal_length));
    }
}

TEST_CASE("a lens's caustic holds the flux that entered it, less what its faces reflect") {
    const auto through_ring = [](double radius) {
        const double cosine = std::sqrt(1 - square(radius / 0.1));
        return 2 * exact_pi * radius * 0.96 * (1 - fresnel_reflectance(cosine, 1 / 1.5));
    };
    const Text scene = optical_bench("radii = ['flat', -0.1], thickness = 0.03, diameter = 0.12",
                                     0.055, 0.15, 0.1);
    check_agreement(lumens_on_screen(Trials(scene, 16), 0.1), {integral_of(through_ring, 0, 0.055)},
                    0.002);
}

TEST_CASE("a very weak lens is closed at its rim") {
    // Light that slipped past a face would change in brightness by the square of the index.
    const Text scene =
        looking_down(1, 0.03) + light("type = 'uniform', luminance = 1") +
        object("shape = 'lens', radii = [30, -17], thickness = 0.003, diameter = 0.025",
               "type = 'glass'");
    check_agreement(Trials(scene, 64).luminance(), {1}, 0.001);
}

TEST_CASE("a paraboloid brings all of a distant light to its focus") {
    const Text scene =
        camera(
            "type = 'orthographic', height = 3e-4, position = [0, 0, 0.2499], look_at = [0, 0, 1], "
            "up = [0, 1, 0]",
            {3, 3}) +
        sun_overhead + bounce_limit(2) +
        object("shape = 'paraboloid', focal_length = 0.25, radius = 0.4", "type = 'mirror'") +
        object("shape = 'disc', center = [0, 0, 0.25], radius = 0.05", matte(1));
    const auto in_middle_pixel = [](const image::Picture& p) {
        return exact_pi * 1e-8 * luminance_at(p, 1, 1);
    };
    check_agreement(Trials(scene, 64).of(in_middle_pixel),
                    {exact_pi * (square(0.4) - square(0.05))}, 0.002);
}

}  // namespace balmer::test
