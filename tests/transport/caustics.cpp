// Light that reaches a matte surface or a fog by way of mirrors and glass.

#include "estimate.hpp"

namespace balmer::test {
namespace {

// A mirror in the plane x = 0 shows the same as a world with everything doubled and no mirror,
// which shadow rays can light. The real side is x < 0, and `side` is -1 there and 1 beyond.

const Text wall_shape =
    "shape = 'rectangle', corner = [0, -1, 0], edges = [[0, 2, 0], [0, 0, 1.6]]";
const Text wall_mirror = object(wall_shape, "type = 'mirror'");
const Text wide_card =
    object("shape = 'rectangle', corner = [-1.2, -0.7, 0], edges = [[2.4, 0, 0], [0, 1.4, 0]]",
           matte(0.8));

using Lamp = std::function<Text(double side)>;

Text point_lamp(double side) {
    return light(fmt::format("type = 'point', position = [{}, 0, 1], candela = 1", 0.3 * side));
}

Text ball_lamp(double side) {
    return emitter(
        fmt::format("shape = 'sphere', center = [{}, 0.1, 1.2], radius = 0.05", 0.3 * side),
        "lumens = 12");
}

/// Wide enough for camera paths to find much of its caustic, and turned to the mirror.
Text panel_lamp(double side) {
    return emitter(
        fmt::format(
            "shape = 'rectangle', corner = [{}, {}, 0.7], edges = [[0, {}, 0], [0, 0, 0.5]]",
            1.3 * side, 0.3 * side, -0.6 * side),
        "lumens = 12, spectrum = 'A'");
}

Text beam_keys(double side) {
    return fmt::format("position = [{}, 0, 1], look_at = [{}, 0, 0], candela = 1", 0.3 * side,
                       -0.5 * side);
}

Text spot_lamp(double side) {
    return light("type = 'spot', angle = 80, softness = 0.9, " + beam_keys(side));
}

Text projector_lamp(double side) {
    write_texels("slide.exr", {1, 2},
                 [](int, int y) { return Vec3f{0.9F - 0.5F * y, 0.5F, 0.3F + 0.6F * y}; });
    return light("type = 'projector', file = 'slide.exr', fov = 80, " + beam_keys(side));
}

Lamp distant_lamp(double diameter) {
    return [=](double side) {
        return light(
            fmt::format("type = 'distant', direction = [{}, 0.1, -1], diameter = {}, lux = 1",
                        -side, diameter));
    };
}

/// Black but for a patch, 45 degrees up.
Text sky_lamp(double side) {
    write_texels("patch.exr", {64, 32}, [](int x, int y) {
        return (x == 31 || x == 32) && (y == 8 || y == 9) ? Vec3f{30, 20, 10} : Vec3f{};
    });
    return light(
        fmt::format("type = 'image', file = 'patch.exr', rotate = {}", side < 0 ? 180 : 0));
}

Text mercury_lamp(double side) {
    return point_lamp(side) + "spectrum = { lines = [[436, 1], [546, 1], [578, 1], [615, 1]] }\n";
}

Text moving_lamp(double side) {
    return emitter(
        fmt::format(
            "shape = 'sphere', center = [{}, -0.3, 1.3], radius = 0.05, move = [0, 0.6, -0.4]",
            0.3 * side),
        "lumens = 12");
}

const std::vector<Lamp> every_lamp{point_lamp,     ball_lamp,       panel_lamp,       spot_lamp,
                                   projector_lamp, distant_lamp(0), distant_lamp(10), sky_lamp,
                                   mercury_lamp,   moving_lamp};

// Views of the card on the real side.

const Text close_view = camera(
    "type = 'orthographic', height = 1, position = [-0.5, 0, 0.1], look_at = [-0.5, 0, 0], up = "
    "[0, 1, 0]",
    {8, 8});

Text card_view(const Text& position) {
    return camera(
        "type = 'orthographic', height = 0.7, look_at = [-0.5, -2, 2], position = " + position,
        {16, 16});
}

const Text direct_view = card_view("[-0.5, -3, 3]");
const Text mirrored_view =
    card_view("[-0.5, -2.01, 0]") +
    object("shape = 'disc', center = [-0.5, -2, 2], normal = [0, 0.383, -0.924], radius = 0.55",
           "type = 'mirror'");
const Text view_through_glass =
    direct_view +
    object("shape = 'box', min = [-0.9, -2.05, 1.4], max = [-0.1, -2, 2.6]", "type = 'glass'");

void check_against_image(const Text& rest, const Lamp& lamp, const Text& mirror,
                         std::uint32_t samples, double precision) {
    INFO(lamp(-1));
    check_same_picture(Trials(rest + lamp(-1) + mirror, samples),
                       Trials(rest + lamp(-1) + lamp(1), samples / 2, Paths::from_camera),
                       precision);
}

/// The solid angle of a rectangle with one corner straight below the eye, at a depth of 1.
double corner_solid_angle(double x, double y) { return std::atan(x * y / std::hypot(x, y, 1.0)); }

/// The share of diffuse light under water that the surface sends back.
double trapped_share(double ior) {
    return integral_of([&](double c) { return 2 * c * fresnel_reflectance(c, 1 / ior); }, 0, 1);
}

}  // namespace

TEST_CASE("a point light and its mirror image light a card by their solid angles") {
    const double direct = 2 * (corner_solid_angle(0.3, 0.5) + corner_solid_angle(0.7, 0.5));
    const double mirrored = 2 * (corner_solid_angle(1.3, 0.5) - corner_solid_angle(0.3, 0.5));
    const Text scene = close_view + wide_card + wall_mirror + point_lamp(-1);
    const double scale = 0.8 / exact_pi;
    check_agreement(Trials(scene, 192).luminance(), {scale * (direct + mirrored)}, 0.002);
    check_agreement(Trials(scene + bounce_limit(2), 192).luminance(), {scale * (direct + mirrored)},
                    0.002);
    check_agreement(Trials(scene + bounce_limit(1), 64).luminance(), {scale * direct}, 0.002);
}

TEST_CASE("every lamp in a mirror is its image: seen directly") {
    for (const Lamp& lamp : every_lamp)
        check_against_image(direct_view + wide_card, lamp, wall_mirror, 16, 0.015);
}

TEST_CASE("every lamp in a mirror is its image: seen in another mirror") {
    for (const Lamp& lamp : every_lamp)
        check_against_image(mirrored_view + wide_card, lamp, wall_mirror, 16, 0.015);
}

TEST_CASE("a lamp in a mirror is its image: seen through glass") {
    for (const Lamp& lamp : {Lamp(spot_lamp), Lamp(panel_lamp), distant_lamp(10)})
        check_against_image(view_through_glass + wide_card, lamp, wall_mirror, 16, 0.015);
}

TEST_CASE("merged photons keep to max_bounces") {
    const Text rest = mirrored_view + wide_card + point_lamp(-1);
    check_same_picture(Trials(rest + wall_mirror + bounce_limit(2), 8),
                       Trials(rest, 8, Paths::from_camera), 0.002);
    check_against_image(mirrored_view + wide_card + bounce_limit(3), point_lamp, wall_mirror, 32,
                        0.01);
}

TEST_CASE("a lamp in a mirror lights a fog as its image does") {
    const Text fog = object("shape = 'box', min = [-1.2, -0.7, 0], max = [1.2, 0.7, 0.6]",
                            "type = 'medium', scattering = { table = [[400, 1.2], [700, 0.5]] }, "
                            "absorption = 0.1, anisotropy = 0.3");
    const Text tall_mirror =
        object("shape = 'rectangle', corner = [0, -1, 0], edges = [[0, 2, 0], [0, 0, 2.8]]",
               "type = 'mirror'");
    // In the mirrored view, kernels two pixels wide reach out of the fog and lose about 1%.
    // These samples cannot resolve that; many more would need a finer picture too.
    for (const Text& view : {direct_view, mirrored_view}) {
        CAPTURE(view);
        for (const Lamp& lamp : {Lamp(point_lamp), Lamp(ball_lamp), distant_lamp(0)}) {
            check_against_image(view + fog + wide_card, lamp, tall_mirror, 16, 0.02);
        }
    }
}

TEST_CASE("the boundary of a fog holds no photons") {
    const Text clear = object("shape = 'box', min = [-1.2, -0.7, 0.001], max = [1.2, 0.7, 0.5]",
                              "type = 'medium', absorption = 0.1");
    check_against_image(mirrored_view + wide_card + clear, spot_lamp, wall_mirror, 32, 0.01);
}

TEST_CASE("a mirror casts the same caustic as an instance, or on the move") {
    const Text instanced =
        "[groups.wall]\nobjects = [{ shape = 'rectangle', corner = [-0.5, 3, 0], edges = [[1, 0, "
        "0], "
        "[0, 0, 0.8]], material = { type = 'mirror' } }]\n"
        "[[instances]]\ngroup = 'wall'\nscale = 2\nrotate = 90\ntranslate = [6, 0, 0]\n";
    for (const Text& mirror :
         {instanced, object("shape = 'disc', center = [0, -0.4, 0.5], normal = [1, 0, 0], radius = "
                            "1.3, move = [0, 0.8, 0], spin = { axis = [1, 0, 0], angle = 90 }",
                            "type = 'mirror'")}) {
        CAPTURE(mirror);
        for (const Text& view : {direct_view, mirrored_view}) {
            for (const Lamp& lamp : {Lamp(point_lamp), distant_lamp(0)}) {
                check_against_image(view + wide_card, lamp, mirror, 48, 0.015);
            }
        }
    }
}

TEST_CASE("an endless mirror casts it too") {
    const Text mirror = object("shape = 'plane', normal = [-1, 0, 0]", "type = 'mirror'");
    for (const Lamp& lamp : {Lamp(point_lamp), distant_lamp(0)}) {
        check_against_image(close_view + wide_card, lamp, mirror, 32, 0.015);
    }
}

TEST_CASE("a smooth coat throws Fresnel's share of the sun") {
    const Text sun = light("type = 'distant', direction = [1, 0, -1], lux = 1");
    const Text coat = object(wall_shape, "type = 'coated', reflectance = 0, ior = 2.5");
    const double cosine = std::sqrt(0.5);
    for (const Text& view : {direct_view, mirrored_view}) {
        check_agreement(Trials(view + wide_card + coat + sun, 32).luminance(),
                        {0.8 / exact_pi * cosine * (1 + fresnel_reflectance(cosine, 2.5))}, 0.003);
    }
}

TEST_CASE("a lamp through a slab of glass seems nearer, once for each pair of reflections") {
    constexpr double ior = 1.52;
    const double reflected = fresnel_reflectance(1, ior);
    double lux = 0;
    for (int pairs = 0; pairs < 4; ++pairs) {
        lux += 1000 * square(1 - reflected) * std::pow(reflected, 2 * pairs) /
               square(1.8 + (2 * pairs + 1) * 0.2 / ior);
    }
    const Text scene = looking_down(0.1, 0.02) + object("shape = 'disc', radius = 0.02", matte(1)) +
                       object("shape = 'box', min = [-20, -20, 0.9], max = [20, 20, 1.1]",
                              "type = 'glass', ior = 1.52") +
                       light(
                           "type = 'spot', position = [0, 0, 2], direction = [0, 0, -1], angle = "
                           "1.2, candela = 1000");
    check_agreement(Trials(scene, 192).luminance(), {lux / exact_pi}, 0.002);
}

TEST_CASE("the sunlit floor of a pool, from above the water and from under it") {
    struct Water {
        Text ior, spectrum;
        double index;
    };
    const double cosine = std::sqrt(0.8);
    // An index that differs by line leaves each path with a single wavelength.
    for (const auto& [ior, spectrum, index] :
         {Water{"1.333", "spectrum = 'D65'", 1.333},
          {"{ table = [[450, 1.6], [650, 1.2]] }", line_at(500), 1.5}}) {
        for (const Text surface : {"shape = 'plane', point = [0, 0, 0.02]",
                                   "shape = 'box', min = [-1, -1, 0], max = [1, 1, 0.02]"}) {
            const Text pool =
                object("shape = 'plane'", matte(0.5)) +
                object(surface, "type = 'glass', ior = " + ior) +
                light("type = 'distant', direction = [1, 0, -2], lux = 1, " + spectrum);
            CAPTURE(pool);
            const double floor = 0.5 / exact_pi * cosine *
                                 (1 - fresnel_reflectance(cosine, index)) /
                                 (1 - 0.5 * trapped_share(index));
            check_agreement(Trials(looking_down(0.01, 1) + pool, 32).luminance(), {floor}, 0.01);
            check_agreement(Trials(looking_down(1, 1) + pool, 384).luminance(),
                            {floor * (1 - fresnel_reflectance(1, index)) / square(index)}, 0.02);
        }
    }
}

TEST_CASE("light paths from a lamp under water start in it") {
    for (const Text shape : {"shape = 'sphere', center = [0, 0, -2], radius = 4",
                             "shape = 'plane', point = [0, 0, 9]"}) {
        CAPTURE(shape);
        const Text water = object(shape, "type = 'medium', absorption = 0.5");
        for (const Lamp& lamp : {Lamp(spot_lamp), Lamp(panel_lamp)}) {
            check_against_image(direct_view + wide_card + water, lamp, wall_mirror, 16, 0.015);
        }
    }
}

}  // namespace balmer::test
