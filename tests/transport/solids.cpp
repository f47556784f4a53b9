// Solids that lie in one another, or touch.

#include "estimate.hpp"

namespace balmer::test {
namespace {

Text glass_of(double ior) { return fmt::format("type = 'glass', ior = {}", ior); }

/// Where a stack of shapes along z is put, and how far along its axis the camera is.
struct Stand {
    double tilt_degrees = 0;
    double distance = 2;
    bool is_instanced = false;

    Text view() const {
        const double tilt = radians(tilt_degrees);
        return camera(
            "type = 'orthographic', height = 0.1, look_at = [0, 0, 0], up = [0, 1, 0], "
            "position = " +
                triple(Vec3d{std::sin(tilt), 0, std::cos(tilt)} * distance),
            {8, 8});
    }

    Text turn() const {
        return fmt::format("pivot = [0, 0, 0], rotate = [0, {}, 0]", tilt_degrees);
    }

    Text floor(double z) const {
        return emitter(
            fmt::format("shape = 'rectangle', corner = [-3, -2, {}], edges = [[5, 0, 0], "
                        "[0, 5, 0]], {}",
                        z, turn()));
    }

    /// `name` is that of its group, if it needs one.
    Text solid(const Text& name, const Text& shape, const Text& material) const {
        if (!is_instanced) return object(shape + ", " + turn(), material);
        return fmt::format(
            "[groups.{0}]\nobjects = [{{ {1}, material = {{ {2} }} }}]\n"
            "[[instances]]\ngroup = '{0}'\nrotate = [0, {3}, 0]\n",
            name, shape, material, tilt_degrees);
    }
};

Text layer(double from, double to) {
    return fmt::format("shape = 'box', min = [-0.2, -0.2, {}], max = [0.2, 0.2, {}]", from, to);
}

/// What clear interfaces pass together, square on, with all their reflections (Stokes 1862).
double stack_transmittance(const std::vector<double>& indices) {
    double resistance = 1;
    for (std::size_t i = 1; i < indices.size(); ++i) {
        const double reflected = fresnel_reflectance(1, indices[i] / indices[i - 1]);
        resistance += reflected / (1 - reflected);
    }
    return 1 / resistance;
}

void check_touching(const Stand& stand) {
    INFO("tilted by ", stand.tilt_degrees, ", from ", stand.distance, " m");
    for (const double lower : {1.5, 2.4}) {
        CAPTURE(lower);
        const Text scene = stand.view() + stand.floor(-1) +
                           stand.solid("upper", layer(0.1, 0.3), glass_of(1.5)) +
                           stand.solid("lower", layer(0, 0.1), glass_of(lower));
        check_agreement(Trials(scene, 16).luminance(), {stack_transmittance({1, 1.5, lower, 1})},
                        0.003);
    }
    // With no air between them, the floor shines straight into the glass.
    for (const Text& shape :
         {layer(0, 0.3), layer(0, 0.004),
          Text("shape = 'cylinder', from = [0, 0, 0], to = [0, 0, 0.3], radius = 0.2"),
          Text("shape = 'prism', from = [0, 0, 0], to = [0, 0, 0.3], radius = 0.2")}) {
        CAPTURE(shape);
        const Text scene = stand.view() + stand.floor(0) + stand.solid("it", shape, glass_of(1.5));
        check_agreement(Trials(scene, 16).luminance(), {0.96 / square(1.5)}, 0.003);
    }
}

}  // namespace

TEST_CASE("a slab under water shifts and dims the view by its relative index") {
    const double cosine = std::cos(radians(40.0));
    for (const double ior : {1.31, 1.0, 2.4}) {
        for (const int priority : {0, -1}) {
            INFO("index ", ior, ", priority ", priority);
            const Text scene =
                looking_down(2, 0.8, 32) + bounce_limit(2) +
                object("shape = 'sphere', radius = 5", glass_of(1.333)) +
                object("shape = 'box', min = [-2, -2, 0], max = [2, 2, 0.4], rotate = [0, 40, 0]",
                       glass_of(ior) + fmt::format(", priority = {}", priority)) +
                emitter(
                    "shape = 'rectangle', corner = [-0.1, -0.1, -2], edges = [[0.2, 0, 0], [0, "
                    "0.2, 0]]");
            const double eta = priority < 0 ? 1 : ior / 1.333;
            const double inside = std::asin(std::sin(radians(40.0)) / eta);
            const double shift = 0.4 * std::sin(radians(40.0) - inside) / std::cos(inside);
            const Moments found = moments_of(rendered(scene, {128}));
            CHECK(std::abs(found.centre.x - (16 + 40 * shift)) < 0.02);
            CHECK(found.total == within(0.004, 64 * square(1 - fresnel_reflectance(cosine, eta))));
        }
    }
}

TEST_CASE("the solid of higher priority fills an overlap, and else the smaller") {
    const Text rest = Stand{}.view() + Stand{}.floor(-1) +
                      object(layer(0.2, 0.5), "type = 'medium', absorption = 1");
    for (const int priority : {-1, 0, 1}) {
        CAPTURE(priority);
        const Text large =
            object(layer(-0.5, 0.4),
                   fmt::format("type = 'medium', absorption = 2, priority = {}", priority));
        const double depth = 0.1 + 0.7 * 2 + 0.2 * (priority > 0 ? 2 : 1);
        check_agreement(Trials(rest + large, 4).luminance(), {std::exp(-depth)}, 1e-4);
    }
}

TEST_CASE("solids that touch each other or the floor have no air between them") {
    for (const Stand& stand : {Stand{}, Stand{31}, Stand{0, 30}, Stand{31, 30}})
        check_touching(stand);
}

TEST_CASE("instances that touch each other or the floor have no air between them") {
    for (const Stand& stand : {Stand{0, 2, true}, Stand{31, 2, true}, Stand{31, 30, true}}) {
        check_touching(stand);
    }
}

TEST_CASE("fog that shares a room's walls looks like fog that reaches past them") {
    const Text walls = "shape = 'box', min = [-1, -2, 0], max = [1, 1, 2], rotate = 20";
    const Text fog = "type = 'medium', scattering = 0.5, absorption = 0.3";
    const Text room = camera("position = [0.2, -1.5, 1], look_at = [0, 0, 1], fov = 100", {8, 8}) +
                      object(walls, matte(0.6));
    const auto check_lit_by = [&](const Text& lamp, const Text& filling) {
        check_same_picture(Trials(room + lamp + object(walls, filling), 64),
                           Trials(room + lamp + object("shape = 'sphere', radius = 9", filling), 64,
                                  Paths::from_camera),
                           0.01);
    };
    check_lit_by(
        emitter("shape = 'disc', center = [0, 0, 1.999], normal = [0, 0, -1], radius = 0.7"), fog);
    check_lit_by(light("type = 'point', position = [0, -0.5, 2], candela = 1"),
                 "type = 'medium', absorption = 0.5");

    const Text daylight = light("type = 'distant', direction = [1, 1, -2], lux = 1") +
                          light("type = 'uniform', luminance = 1");
    CHECK(Trials(room + daylight + object(walls, fog), 16).luminance().mean == 0);
}

}  // namespace balmer::test
