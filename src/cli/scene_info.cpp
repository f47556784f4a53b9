#include <map>

#include "balmer/model/type_names.hpp"
#include "balmer/prepare/prepared_scene.hpp"

#include "commands.hpp"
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
        [](const model::Panorama&) {
            return Json{{"type", "panorama"}};
        },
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

Json describe(const model::Scene& scene) {
    const PreparedScene prepared(scene);
    const auto or_null = [](const auto& optional) { return optional ? Json(*optional) : Json(); };
    Json json{{"camera", scene.camera ? describe(*scene.camera) : Json()},
              {"film",
               {{"resolution", {scene.film.resolution.x, scene.film.resolution.y}},
                {"white_luminance", or_null(prepared.frame().white_luminance)}}},
              {"render",
               {{"spp", or_null(scene.render.samples_per_pixel)},
                {"max_bounces", or_null(scene.render.max_bounces)}}},
              {"geometry", describe_geometry(prepared)}};
    json["geometry"]["instances"] = scene.instances.size();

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
    std::map<std::string, std::vector<std::string>> materials;
    for (const model::Material& material : scene.materials) {
        if (!material.name.empty()) materials[type_name(material)].push_back(material.name);
    }
    json["materials"] = materials;
    json["files"] = std::vector<std::string>(scene.input_files.begin(), scene.input_files.end());
    return json;
}

}  // namespace

Json describe_scene(const Arguments& arguments) { return describe(load_scene(arguments)); }

}  // namespace balmer::cli
