#include "balmer/prepare/prepared_scene.hpp"

#include "camera_builder.hpp"
#include "medium_builder.hpp"
#include "object_builder.hpp"

namespace balmer {
namespace {

void add_ray_rules(Scene& scene, SceneArrays& arrays, const model::Film& film, Purpose purpose) {
    if (purpose == Purpose::study) {
        // A measurement is of the light as it is.
        for (Object& object : arrays.objects) object.visibility = {};
        return;
    }
    arrays.hidden_lights.resize(arrays.local_lights.size());
    scene.hidden_lights = arrays.hidden_lights;
    scene.is_transparent = scene.has_ray_rules = film.is_transparent;
    for (const Object& object : arrays.objects) {
        scene.is_transparent |= object.visibility.matte == Matte::shadow_catcher;
        scene.has_ray_rules |= !object.visibility.is_plain();
        scene.has_see_through |= object.visibility.hides_from(rays::camera | rays::shadow);
    }
}

}  // namespace

PreparedScene::PreparedScene(const model::Scene& model, Purpose purpose, DecodedPictures* kept)
    : arrays_(std::make_unique<SceneArrays>()), phong_(model.phong) {
    const model::Camera camera = purpose == Purpose::study ? camera_amid_sensors(model)
                                                           : model.camera.value_or(model::Camera{});
    frame_ =
        frame_of(model.film, model.input_files.empty() ? SourceLocation{}
                                                       : whole_file(model.input_files.front()));
    const double opening = model.animation.frame + camera.shutter_open;
    world_origin_ = camera.world_from_camera.at(opening).origin;
    const Stage stage{translation(-world_origin_), opening,
                      model.animation.frame + camera.shutter_close};

    SceneArrays& arrays = *arrays_;
    SpectrumStore spectra(purpose);
    BitmapStore bitmaps(arrays);
    MaterialBuilder materials(model, arrays, spectra, bitmaps);
    LightBuilder lights(arrays, spectra, bitmaps);
    add_media(model, stage.render_from_world, arrays, materials);
    bounds_ = add_objects(model, stage, arrays, materials, lights);
    for (const model::Light& light : model.lights) {
        spectra.set_usual_group({light.group, holds_alternative<model::Sky>(light.kind)});
        lights.add(light, stage.trajectory_of(light.world_from_light).at(0.5), model.up);
    }
    spectra.set_usual_group({});
    const Motion camera_motion =
        add_motion(arrays, even_keys(stage.trajectory_of(camera.world_from_camera)));
    const Diffuse white{append(arrays.textures, {FlatTexture{1}})};
    bitmaps.read_files(kept);
    lights.finish();
    light_groups_ = spectra.groups();
    spectra.bake(arrays, model.film);
    // Embree reads sixteen bytes at the last vertex.
    arrays.positions.emplace_back();

    scene_ = {.geometry = arrays.geometry(),
              .palette = arrays.palette(),
              .objects = arrays.objects,
              .groups = arrays.groups,
              .instances = arrays.instances,
              .surfaces = arrays.surfaces,
              .solids = arrays.solids,
              .media = arrays.media,
              .grid_values = arrays.grid_values,
              .lights = {arrays.local_lights,
                         arrays.far_lights,
                         {arrays.light_shares},
                         {arrays.light_nodes, arrays.node_places, arrays.light_places,
                          arrays.only_light}},
              .aiming = {arrays.targets,
                         {arrays.aiming_shares},
                         {arrays.power_shares},
                         arrays.light_areas,
                         arrays.surroundings,
                         bounds_,
                         arrays.planes},
              .wavelength_sets = arrays.wavelength_sets,
              .camera = make_camera(camera, model.film, camera_motion),
              .camera_enclosure = Enclosure(lowered(camera.medium)),
              .meter_face = {.material = white, .is_meter = true},
              .has_see_through = std::ranges::any_of(arrays.objects, &Object::is_see_through),
              .moves = camera_motion.key_count > 1 ||
                       std::ranges::any_of(arrays.instances, [](const Instance& instance) {
                           return instance.render_from_group.key_count > 1;
                       })};
    if (model.render.max_bounces) scene_.max_bounces = *model.render.max_bounces;
    scene_.free_sharp_bounces = model.render.free_sharp_bounces;
    add_ray_rules(scene_, arrays, model.film, purpose);
}

const SceneLabels& PreparedScene::labels() const { return arrays_->labels; }

std::span<const model::MaterialId> PreparedScene::authored_materials() const {
    return arrays_->authored_materials;
}

PreparedScene::PreparedScene(PreparedScene&&) noexcept = default;
PreparedScene::~PreparedScene() = default;

}  // namespace balmer
