#include "balmer/prepare/prepared_scene.hpp"

#include "camera_builder.hpp"
#include "object_builder.hpp"

namespace balmer {

PreparedScene::PreparedScene(const model::Scene& model) : arrays_(std::make_unique<SceneArrays>()) {
    const model::Camera camera = model.camera.value_or(model::Camera{});
    frame_ =
        frame_of(model.film, model.input_files.empty() ? SourceLocation{}
                                                       : whole_file(model.input_files.front()));
    world_origin_ = camera.world_from_camera.at(camera.shutter_open).origin;
    const Stage stage{translation(-world_origin_), camera.shutter_open, camera.shutter_close};

    SceneArrays& arrays = *arrays_;
    SpectrumStore spectra;
    BitmapStore bitmaps(arrays);
    MaterialBuilder materials(model, arrays, spectra, bitmaps);
    LightBuilder lights(arrays, spectra, bitmaps);
    bounds_ = add_objects(model, stage, arrays, materials, lights);
    for (const model::Light& light : model.lights) lights.add(light, stage.render_from_world);
    const Motion camera_motion =
        add_motion(arrays, even_keys(stage.trajectory_of(camera.world_from_camera)));
    bitmaps.read_files();
    lights.finish();
    spectra.bake(arrays, model.film.exposure.value_or(1));
    // Embree reads sixteen bytes at the last vertex.
    arrays.positions.emplace_back();

    scene_ = {.geometry = arrays.geometry(),
              .palette = arrays.palette(),
              .objects = arrays.objects,
              .groups = arrays.groups,
              .instances = arrays.instances,
              .surfaces = arrays.surfaces,
              .lights = {arrays.local_lights, arrays.far_lights, {arrays.light_shares}},
              .wavelength_sets = arrays.wavelength_sets,
              .camera = make_camera(camera, model.film, camera_motion)};
    if (model.render.max_bounces) scene_.max_bounces = *model.render.max_bounces;
}

PreparedScene::PreparedScene(PreparedScene&&) noexcept = default;
PreparedScene::~PreparedScene() = default;

}  // namespace balmer
