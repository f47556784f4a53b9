#include "viewing.hpp"

#include "balmer/import/checks.hpp"
#include "balmer/math/frame.hpp"
#include "balmer/support/words.hpp"

#include "keyframes.hpp"
#include "textures.hpp"

namespace balmer::import::gltf {
namespace {

/// glTF's cameras and lights face along -z and take no scale. `then` turns ours to match.
model::Motion rigid_motion(const Hierarchy& hierarchy, std::size_t node, const Transformd& then) {
    return {hierarchy.keys_of(node, [&](const Transformd& world_from_node) {
        const Transformd pose = invertible(world_from_node);
        const Framed frame = Framed::about(normalize(pose.z), cross(pose.y, pose.z));
        return Transformd{frame.x, frame.y, frame.z, pose.origin} * then;
    })};
}

void set_aspect_ratio(model::Film& film, double ratio) {
    const int longer = film.resolution.x;
    const int shorter =
        std::max(static_cast<int>(std::lround(longer * std::min(ratio, 1 / ratio))), 1);
    film.resolution = ratio >= 1 ? Vec2i{longer, shorter} : Vec2i{shorter, longer};
}

void set_camera(Document& document, const Json& json, model::Motion world_from_camera) {
    model::Camera camera{.world_from_camera = std::move(world_from_camera),
                         .shutter_close = 0,
                         .where = document.where()};
    const std::string_view type = json["type"].text();
    if (type == "perspective") {
        const Json lens = json[type];
        camera.projection = model::Perspective{in_degrees(lens["yfov"].number(1e-6, 3.14))};
        if (lens["aspectRatio"].number_or(0) > 0)
            set_aspect_ratio(document.scene.film, lens["aspectRatio"].number());
    } else if (type == "orthographic") {
        const double half_height = json[type]["ymag"].number(1e-9, 1e9);
        camera.projection = model::Orthographic{2 * half_height};
        set_aspect_ratio(document.scene.film, json[type]["xmag"].number(1e-9, 1e9) / half_height);
    } else {
        json["type"].fail("must be perspective or orthographic");
    }
    document.scene.camera = std::move(camera);
}

}  // namespace

void add_camera(Document& document, const Hierarchy& hierarchy, std::span<const std::size_t> nodes,
                const std::string& name) {
    std::vector<std::string> names;
    for (const std::size_t index : nodes) {
        const Json node = document["nodes"].item(index);
        if (!node["camera"]) continue;
        const Json camera = node["camera"].pick_from(document["cameras"]);
        names.push_back(name_of(node, "node", index));
        if (name.empty() || name == names.back() || name == camera["name"].text_or(""))
            return set_camera(document, camera,
                              rigid_motion(hierarchy, index, scaling({1, 1, -1})));
    }
    if (!name.empty())
        throw InputError(document.where(), names.empty() ? "the scene has no camera"
                                                         : unknown_word("camera", name, names));
}

void add_light(Document& document, const Hierarchy& hierarchy, std::size_t node) {
    const Json index = document["nodes"].item(node).extension("KHR_lights_punctual")["light"];
    if (!index) return;
    const Json json = index.pick_from(document["extensions"]["KHR_lights_punctual"]["lights"]);
    const std::string_view type = json["type"].text();
    const bool is_distant = type == "directional";
    const model::Emission emission = coloured_emission(
        colour_or(json["color"], {1, 1, 1}), json["intensity"].number_or(1, 0, 1e15),
        is_distant ? model::Unit::lux : model::Unit::candela, document.where());
    model::Light light{model::PointLight{emission}, {}, document.where()};
    if (is_distant) {
        light.kind = model::DistantLight{emission};
    } else if (type == "spot") {
        const double outer =
            json["spot"]["outerConeAngle"].number_or(radians(45), 1e-4, radians(180));
        const double inner = std::min(json["spot"]["innerConeAngle"].number_or(0, 0), outer);
        light.kind = model::SpotLight{emission, in_degrees(inner), in_degrees(outer), true};
    } else if (type != "point") {
        json["type"].fail("must be point, spot or directional");
    }
    if (emission.amount == 0) return;
    // A distant light of ours lies towards +z, and a spot shines that way.
    light.world_from_light =
        rigid_motion(hierarchy, node, is_distant ? Transformd{} : scaling({-1, 1, -1}));
    light.expects_surroundings = true;
    document.scene.lights.push_back(std::move(light));
}

}  // namespace balmer::import::gltf
