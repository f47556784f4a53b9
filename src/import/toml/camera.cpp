#include <algorithm>

#include <fmt/core.h>

#include "keyframes.hpp"
#include "placement.hpp"
#include "sections.hpp"
#include "textures.hpp"

namespace balmer::import::scene_file {
namespace {

using Projection = decltype(model::Camera::projection);

Projection read_perspective(const Fields& fields) {
    return model::Perspective{fields.number("fov", {1e-6, 179.9}, 40)};
}

Projection read_orthographic(const Fields& fields) {
    return model::Orthographic{fields.at("height").number(any_size)};
}

Projection read_fisheye(const Fields& fields) {
    return model::Fisheye{fields.number("fov", {1e-6, 360}, 180),
                          fields.boolean("fills_frame", false)};
}

Projection read_panorama(const Fields& fields) { return model::Panorama{read_layout(fields)}; }

using CameraType = Type<Projection(const Fields&)>;

const std::vector<CameraType> camera_types{
    {"perspective",
     {"fov", "aperture", "focus_distance", "chromatic_aberration"},
     read_perspective},
    {"orthographic",
     {"height", "aperture", "focus_distance", "chromatic_aberration"},
     read_orthographic},
    {"fisheye", {"fov", "fills_frame", "chromatic_aberration"}, read_fisheye},
    {"panorama", {"layout"}, read_panorama},
};

/// Refuses a key that only other types of camera have, and names them.
void check_camera_key(const Fields& fields, std::string_view key, const CameraType& type) {
    std::string owners;
    for (const CameraType& other : camera_types) {
        if (!std::ranges::contains(other.keys, key)) continue;
        if (&other == &type) return;
        owners += fmt::format("{}\"{}\"", owners.empty() ? "" : " or ", other.name);
    }
    if (owners.empty()) return;
    fields.fail({key, "type"}, fmt::format("\"{}\" needs type = {}", key, owners));
}

struct Pose {
    Vec3d position, target, up;
};

Transformd world_from_camera(const Pose& pose, const Fields& fields) {
    const Vec3d view = pose.target - pose.position;
    if (length(view) < any_size.lowest) {
        fields.fail({"look_at", "position"}, "\"look_at\" and \"position\" must differ");
    }
    const std::optional<Transformd> frame = viewpoint(pose.position, normalize(view), pose.up);
    if (!frame) {
        fields.fail({"up", "look_at", "position"},
                    "the camera looks along its up direction; give [camera] another \"up\"");
    }
    return *frame;
}

/// A camera whose position and target each move in a straight line.
struct Flight {
    Pose start, end;
    const Fields& fields;

    model::Keyframe key_at(double time) const {
        const Pose pose{mix(start.position, end.position, time),
                        mix(start.target, end.target, time), start.up};
        return {time, world_from_camera(pose, fields)};
    }

    /// Adds `last`, after enough keys that turning evenly between them holds the target still.
    void add_keys(std::vector<model::Keyframe>& keys, const model::Keyframe& last) const {
        constexpr double widest_turn = radians(2);
        constexpr double aim_tolerance = 2e-5;
        constexpr double shortest_step = 1e-6;
        const model::Keyframe first = keys.back();
        const model::Keyframe middle = key_at((first.time + last.time) / 2);
        const Transformd& a = first.transform;
        const Transformd& b = last.transform;
        const double turn = std::max(length(a.z - b.z), length(a.x - b.x));
        const Transformd even = blend(a, b, 0.5);
        if (turn < widest_turn && length(normalize(even.z) - middle.transform.z) < aim_tolerance) {
            keys.push_back(last);
            return;
        }
        if (last.time - first.time < shortest_step) {
            fields.fail({"position", "look_at"},
                        "on its way here the camera passes through its target, or looks along its "
                        "up direction");
        }
        add_keys(keys, middle);
        add_keys(keys, last);
    }
};

void read_end(const Value& table, const Pose& start, model::Motion& motion) {
    const Fields fields(table, {"position", "look_at"});
    const Pose end{fields.triple("position", start.position),
                   fields.triple("look_at", start.target), start.up};
    if (end.position == start.position && end.target == start.target) return;
    const Flight flight{start, end, fields};
    flight.add_keys(motion.keys, flight.key_at(1));
}

Pose read_camera_pose(const Fields& fields, Vec3d scene_up) {
    return {fields.at("position").triple(), fields.at("look_at").triple(),
            fields.direction("up", scene_up)};
}

void read_optics(const Fields& fields, const CameraType& type, model::Camera& camera) {
    const double reach = length(fields.at("look_at").triple() - fields.at("position").triple());
    camera.projection = type.read(fields);
    camera.lens_radius = fields.number("aperture", {0, any_size.highest}, 0) / 2;
    camera.focus_distance = fields.number("focus_distance", any_size, reach);
}

Words keyable_in(const CameraType& type) {
    Words keys{"position", "look_at", "up"};
    if (type.read == read_perspective || type.read == read_orthographic) {
        keys.insert(keys.end(), {type.read == read_perspective ? "fov" : "height", "aperture",
                                 "focus_distance"});
    }
    return keys;
}

void animate_camera(const Keyframes& keyframes, const CameraType& type, model::Scene& scene) {
    model::Camera& camera = *scene.camera;
    camera.world_from_camera = {.course = keyframes.course([up = scene.up](const Fields& now) {
        return world_from_camera(read_camera_pose(now, up), now);
    })};
    if (type.read != read_perspective && type.read != read_orthographic) return;
    keyframes.add_cue(scene, [&type](model::Scene& target, const Fields& now, double /*time*/) {
        read_optics(now, type, *target.camera);
    });
    camera.width_at = [keyframes, &type](double time) {
        const Projection projection = keyframes.read_at(time, type.read);
        const auto* view = get_if<model::Perspective>(&projection);
        return view != nullptr ? std::tan(radians(view->fov_degrees) / 2)
                               : get<model::Orthographic>(projection).extent;
    };
}

}  // namespace

Vec2d read_shutter(const Value& value) {
    const Vec2d times = value.pair({-1, 1});
    if (times.x > times.y) value.fail("the \"shutter\" closes before it opens");
    return times;
}

void read_camera(const Value& table, model::Scene& scene) {
    static const Words shared_keys{"type",    "position", "look_at",  "up",
                                   "shutter", "end",      "keyframes"};
    const Fields given(table, shared_keys, keys_of(camera_types));
    const Value* type_name = given.find("type");
    const auto& type = type_name != nullptr ? row_named(*type_name, "camera type", camera_types)
                                            : camera_types.front();
    for (const Value& entry : table.entries()) check_camera_key(given, entry.key, type);
    const Keyframes keyframes(table, keyable_in(type));
    const Value start = keyframes.complete(table);
    const Fields fields(start, shared_keys, type.keys);
    const Pose pose = read_camera_pose(fields, scene.up);

    model::Camera& camera = scene.camera.emplace(
        model::Camera{.world_from_camera = model::Motion::fixed(world_from_camera(pose, fields)),
                      .where = table.where});
    read_optics(fields, type, camera);
    camera.chromatic_aberration = fields.number("chromatic_aberration", {-0.5, 0.5}, 0);
    // The whole circle shows in an upright frame too.
    if (holds_alternative<model::Fisheye>(camera.projection)) {
        camera.measured_side = model::FrameSide::shorter;
    }
    if (const Value* shutter = fields.find("shutter")) {
        const Vec2d times = read_shutter(*shutter);
        camera.shutter_open = times.x;
        camera.shutter_close = times.y;
    }
    fields.find_one_of({"end", "keyframes"});
    if (const Value* end = fields.find("end")) read_end(*end, pose, camera.world_from_camera);
    if (keyframes) animate_camera(keyframes, type, scene);
}

}  // namespace balmer::import::scene_file
