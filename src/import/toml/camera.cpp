#include <algorithm>

#include <fmt/core.h>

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
        if (std::ranges::find(other.keys, key) == other.keys.end()) continue;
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

}  // namespace

model::Camera read_camera(const Value& table, Vec3d scene_up) {
    static const Words shared_keys{"type", "position", "look_at", "up", "shutter", "end"};
    const Fields fields(table, shared_keys, keys_of(camera_types));
    const Value* type_name = fields.find("type");
    const auto& type = type_name != nullptr ? row_named(*type_name, "camera type", camera_types)
                                            : camera_types.front();
    for (const Value& entry : table.entries()) check_camera_key(fields, entry.key, type);
    const Pose pose{fields.at("position").triple(), fields.at("look_at").triple(),
                    fields.direction("up", scene_up)};

    model::Camera camera{.world_from_camera = model::Motion::fixed(world_from_camera(pose, fields)),
                         .projection = type.read(fields),
                         .lens_radius = fields.number("aperture", {0, any_size.highest}, 0) / 2,
                         .focus_distance = fields.number("focus_distance", any_size,
                                                         length(pose.target - pose.position)),
                         .where = table.where};
    camera.chromatic_aberration = fields.number("chromatic_aberration", {-0.5, 0.5}, 0);
    // The whole circle shows in an upright frame too.
    if (holds_alternative<model::Fisheye>(camera.projection)) {
        camera.measured_side = model::FrameSide::shorter;
    }
    if (const Value* shutter = fields.find("shutter")) {
        const Vec2d times = shutter->pair(any_fraction);
        if (times.x > times.y) shutter->fail("the \"shutter\" closes before it opens");
        camera.shutter_open = times.x;
        camera.shutter_close = times.y;
    }
    if (const Value* end = fields.find("end")) read_end(*end, pose, camera.world_from_camera);
    return camera;
}

}  // namespace balmer::import::scene_file
