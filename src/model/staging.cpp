#include "balmer/model/staging.hpp"

#include <algorithm>

#include "balmer/model/extent.hpp"
#include "balmer/model/placing.hpp"

namespace balmer::model {
namespace {

constexpr double framing_fov_degrees = 28;
/// The share of the frame's width or height that the objects take.
constexpr double framing_fill = 0.88;

double white_luminance_of(const Scene& scene) { return 1 / scene.film.exposure.value_or(1); }

Emission studio_white(Unit unit, double amount) { return {rgb_unbounded({1, 1, 1}), unit, amount}; }

/// For a white of 1 cd/m².
constexpr double key_lux = 2.4;

Light studio_dome(const Scene& scene, double white) {
    const auto stop = [&](double share) { return studio_white(Unit::luminance, share * white); };
    return {.kind = GradientEnvironment{stop(0.6), stop(0.22), stop(0.05)},
            .world_from_light = Motion::fixed(upright_for(scene.up)),
            .group = "dome"};
}

/// Roughly what it gives to things of this extent. Nothing unless it is a light of no size.
std::optional<double> punctual_lux(const Light& light, const Extent& extent) {
    if (const auto* distant = get_if<DistantLight>(&light.kind)) return distant->emission.amount;
    const auto* point = get_if<PointLight>(&light.kind);
    const auto* spot = get_if<SpotLight>(&light.kind);
    if (point == nullptr && spot == nullptr) return std::nullopt;
    const Emission& emission = point != nullptr ? point->emission : spot->emission;
    if (emission.unit != Unit::candela) return std::nullopt;
    const double distance = length(light.world_from_light.at(0).origin - extent.centre());
    return emission.amount / square(std::max(distance, length(extent.size()) / 2));
}

}  // namespace

Transformd upright_for(Vec3d up) {
    return up == Vec3d{0, 1, 0} ? Transformd{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}} : Transformd{};
}

std::optional<Camera> framing_camera(const Scene& scene, TimeSpan span) {
    const Transformd facing_y{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    // What has lamps within it is likely a room, which is best seen square on.
    const double askew = scene.lights.empty() && has_lamps(scene) ? 0 : 1;
    Transformd pose = upright_for(scene.up) * rotation({0, 0, 1}, radians(22 * askew)) *
                      rotation({1, 0, 0}, radians(-16 * askew)) * facing_y;
    const Vec2d frame = cast<double>(scene.film.resolution);
    const Vec2d slopes = frame * (framing_fill * std::tan(radians(framing_fov_degrees) / 2) /
                                  std::min(frame.x, frame.y));

    // Each side of the view is pushed in until it touches a point.
    Extent low_sides;
    Extent high_sides;
    const Transformd view_from_world = inverse(pose);
    const PointAction take_in = [&](Vec3d world) {
        const Vec3d point = view_from_world.point(world);
        const Vec3d spread{slopes.x * point.z, slopes.y * point.z, 0};
        low_sides.add(point + spread);
        high_sides.add(point - spread);
    };
    const std::array sides{pose.vector({-1, 0, -slopes.x}),
                           pose.vector({1, 0, -slopes.x}),
                           pose.vector({0, -1, -slopes.y}),
                           pose.vector({0, 1, -slopes.y}),
                           pose.z,
                           -pose.z};
    trace_outline(scene, take_in, 0, sides);
    // A prime, so that whole turns are seen from many sides.
    constexpr int steps = 31;
    for (int i = 0; i <= steps && !span.is_empty(); ++i)
        trace_outline(scene, take_in, mix(span.first, span.last, static_cast<double>(i) / steps),
                      sides);
    if (low_sides.empty()) return std::nullopt;
    const Vec3d middle = (low_sides.lower + high_sides.upper) / 2;
    const Vec3d gap = (low_sides.lower - high_sides.upper) / 2;
    const double depth = std::min(gap.x / slopes.x, gap.y / slopes.y);
    const double distance = low_sides.centre().z - depth;
    if (distance <= 0) return std::nullopt;
    pose.origin = pose.vector({middle.x, middle.y, depth});
    const Vec2d shutter = scene.animation.shutter.value_or(Vec2d{0, scene.is_model ? 0.0 : 1.0});
    return Camera{.world_from_camera = Motion::fixed(pose),
                  .projection = Perspective{framing_fov_degrees},
                  .measured_side = FrameSide::shorter,
                  .focus_distance = distance,
                  .shutter_open = shutter.x,
                  .shutter_close = shutter.y};
}

bool has_lamps(const Scene& scene) {
    const auto holds_lamp = [&](const std::vector<Object>& objects) {
        return std::ranges::any_of(objects, [&](const Object& object) {
            const auto* lamp = get_if<Emissive>(&scene.materials[object.material.index].kind);
            return lamp != nullptr && (lamp->emission.unit != Unit::luminance ||
                                       lamp->emission.amount > 1.01 * white_luminance_of(scene));
        });
    };
    return !scene.lights.empty() || !scene.luminaires.empty() || holds_lamp(scene.objects) ||
           std::ranges::any_of(scene.groups,
                               [&](const Group& group) { return holds_lamp(group.objects); });
}

void add_studio_lights(Scene& scene) {
    const double white = white_luminance_of(scene);
    scene.film.exposure = 1 / white;
    scene.lights.push_back(studio_dome(scene, white));
    const Transformd view = scene.camera.value_or(Camera{}).world_from_camera.at(0);
    const auto add_softbox = [&](Vec3d towards, double lux, double degrees, const char* group) {
        const Transformd pose = aimed(normalize(view.vector(towards)));
        scene.lights.push_back({.kind = DistantLight{studio_white(Unit::lux, lux * white), degrees},
                                .world_from_light = Motion::fixed(pose),
                                .group = group});
    };
    add_softbox({-0.9, 0.9, -0.6}, key_lux, 25, "key");
    add_softbox({1, 0.2, -0.2}, 0.5, 50, "fill");
}

bool add_dome_to_punctual_lights(Scene& scene) {
    if (!scene.luminaires.empty() ||
        !std::ranges::all_of(scene.lights, &Light::expects_surroundings))
        return false;
    const Extent extent = extent_of(scene);
    double total_lux = 0;
    for (const Light& light : scene.lights) {
        const std::optional<double> lux = punctual_lux(light, extent);
        if (!lux) return false;
        total_lux += *lux;
    }
    if (!std::isnormal(total_lux)) return false;
    scene.lights.push_back(studio_dome(scene, total_lux / key_lux));
    return true;
}

}  // namespace balmer::model
