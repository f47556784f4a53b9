#include <map>
#include <set>

#include "balmer/model/extent.hpp"
#include "balmer/model/type_names.hpp"
#include "balmer/prepare/prepared_scene.hpp"

#include "info.hpp"

namespace balmer::cli {
namespace {

Json describe(const model::Camera& camera) {
    const Transformd pose = camera.world_from_camera.at(camera.shutter_open);
    Json json = match(
        camera.projection,
        [](const model::Perspective& p) {
            return Json{{"type", "perspective"}, {"fov", rounded(p.fov_degrees)}};
        },
        [](const model::Fisheye& f) {
            return Json{{"type", "fisheye"}, {"fov", rounded(f.fov_degrees)}};
        },
        [](const model::Panorama&) { return Json{{"type", "panorama"}}; },
        [](const model::Orthographic& o) {
            return Json{{"type", "orthographic"}, {"extent", rounded(o.extent)}};
        });
    json["position"] = json_of(pose.origin);
    json["direction"] = json_of(normalize(pose.z));
    if (camera.lens_radius > 0) {
        json["aperture"] = rounded(2 * camera.lens_radius);
        json["focus_distance"] = rounded(camera.focus_distance);
    }
    json["moves"] = camera.world_from_camera.moves();
    return json;
}

/// Counts what is seen, so each instance counts in full.
Json describe_geometry(const PreparedScene& prepared) {
    const Scene& scene = prepared.scene();
    std::vector<std::uint64_t> uses(scene.groups.size());
    uses.front() = 1;
    for (const Instance& instance : scene.instances) ++uses[instance.group.index];
    std::uint64_t objects = 0;
    std::uint64_t triangles = 0;
    std::uint64_t emitters = 0;
    for (std::uint32_t i = 0; i < uses.size(); ++i) {
        const Group& group = scene.groups[{i}];
        for (const Object& object : scene.objects.subspan(group.first_object, group.object_count)) {
            objects += uses[i];
            if (object.first_light) emitters += uses[i];
            if (const auto* mesh = std::get_if<Mesh>(&object.shape))
                triangles += uses[i] * mesh->triangle_count;
        }
    }
    Json json{{"objects", objects}, {"emissive", emitters}, {"triangles", triangles}};
    if (!prepared.bounds().empty()) {
        json["min"] = json_of(prepared.world_origin() + cast<double>(prepared.bounds().lower));
        json["max"] = json_of(prepared.world_origin() + cast<double>(prepared.bounds().upper));
    }
    return json;
}

/// Without some of its files a scene cannot be prepared, but the rest still has a size.
Json describe_geometry(const model::Scene& scene, const model::Extent& extent) {
    if (scene.missing_files.empty()) return describe_geometry(PreparedScene(scene));
    if (extent.empty()) return Json::object();
    return {{"min", json_of(extent.lower)}, {"max", json_of(extent.upper)}};
}

Json describe_units(const model::Scene& scene, const model::Extent& extent) {
    Json json{{"length", scene.states_metres ? "metres" : "not stated; taken as metres"},
              {"up", scene.up.y > 0 ? "y" : "z"}};
    if (extent.empty()) return json;
    json["size"] = json_of(extent.size());
    if (!scene.states_metres && dot(extent.size(), scene.up) > 1000)
        json["hint"] = "over a kilometre high; if these are millimetres, import with unit = 'mm'";
    return json;
}

/// What an import's rules can pick, besides materials.
std::set<std::string> object_names(const model::Scene& scene) {
    std::set<std::string> names;
    const auto add = [&](const auto& things) {
        for (const auto& thing : things) names.insert({thing.name, thing.asset});
    };
    add(scene.objects);
    add(scene.instances);
    for (const model::Group& group : scene.groups) add(group.objects);
    names.erase("");
    return names;
}

/// By type, without those that an import's rules replaced.
Json describe_materials(const model::Scene& scene) {
    std::map<std::string, const model::Material*> newest;
    for (const model::Material& material : scene.materials) newest[material.name] = &material;
    std::map<std::string, std::vector<std::string>> names;
    for (const model::Material& material : scene.materials) {
        if (!material.name.empty() && newest[material.name] == &material)
            names[type_name(material)].push_back(material.name);
    }
    return names;
}

}  // namespace

Json describe_scene(const model::Scene& scene) {
    const model::Extent extent = model::extent_of(scene);
    const std::optional<double> exposure = scene.film.exposure;
    const auto or_null = [](const auto& optional) { return optional ? Json(*optional) : Json(); };
    Json json{{"camera", scene.camera ? describe(*scene.camera) : Json()},
              {"film",
               {{"resolution", {scene.film.resolution.x, scene.film.resolution.y}},
                {"white_luminance", exposure ? Json(1 / *exposure) : Json()}}},
              {"render",
               {{"spp", or_null(scene.render.samples_per_pixel)},
                {"max_bounces", or_null(scene.render.max_bounces)}}},
              {"geometry", describe_geometry(scene, extent)},
              {"units", describe_units(scene, extent)}};
    json["geometry"]["instances"] = scene.instances.size();

    if (const model::TimeSpan span = scene.animation.span; !span.is_empty()) {
        json["animation"] = {{"first_frame", rounded(span.first)},
                             {"last_frame", rounded(span.last)},
                             {"fps", rounded(scene.animation.frames_per_second)}};
    }

    std::map<std::string, std::size_t> lights;
    for (const model::Light& light : scene.lights) ++lights[type_name(light)];
    json["lights"] = lights;
    for (const model::Light& light : scene.lights) {
        if (const auto* sky = get_if<model::Sky>(&light.kind)) {
            json["skies"].push_back({{"name", sky->name},
                                     {"lux", std::round(sky->dome.amount * 100) / 100},
                                     {"sun_lux", std::round(sky->sun.amount)}});
        }
    }
    if (!scene.luminaires.empty()) json["luminaires"] = describe_luminaires(scene);
    json["materials"] = describe_materials(scene);
    json["objects"] = object_names(scene);
    for (const model::Sensor& sensor : scene.study.sensors) json["sensors"].push_back(sensor.name);
    json["files"] = std::vector<std::string>(scene.input_files.begin(), scene.input_files.end());
    std::set<std::string> missing;
    for (const model::MissingFile& file : scene.missing_files) missing.insert(file.path);
    json["missing_files"] = missing;
    return json;
}

}  // namespace balmer::cli
