#include "scene_loading.hpp"

#include <fmt/core.h>

#include "balmer/import/import.hpp"
#include "balmer/model/staging.hpp"

#include "messages.hpp"

namespace balmer::cli {

void add_scene_options(boost::program_options::options_description& options, const char* set_help) {
    options.add_options()                                                                       //
        ("set", many("KEY=VALUE"), set_help)                                                    //
        ("define,D", many("NAME=VALUE"), "give a Mitsuba scene's parameter a value")            //
        ("fps", one("N"), "frames a second, for glTF animation (default: the scene's, or 24)")  //
        ("camera", one("NAME"), "look through this camera of a glTF file");
}

model::Scene survey_scene(const Arguments& arguments) {
    if (!import::takes_several_files(arguments.file)) arguments.expect_one_file();
    std::vector<std::string> overrides = arguments.texts("set");
    if (const std::optional<double> rate = arguments.number("fps", 0.01, 10000))
        overrides.push_back(fmt::format("animation.fps={}", *rate));
    model::Scene scene = import::survey_scene({{arguments.files.begin(), arguments.files.end()},
                                               arguments.texts("define"),
                                               arguments.text("camera").value_or("")},
                                              overrides);
    for (const std::string& warning : scene.warnings) warn(warning);
    return scene;
}

model::Scene load_scene(const Arguments& arguments) {
    model::Scene scene = survey_scene(arguments);
    import::refuse_missing_files(scene);
    return scene;
}

void stage(model::Scene& scene, model::TimeSpan span) {
    const bool was_framed = scene.camera.has_value();
    if (!was_framed) {
        scene.camera = model::framing_camera(scene, span);
        if (!scene.camera) {
            throw InputError(whole_file(scene.input_files.front()),
                             "the scene has no [camera], and no objects to frame");
        }
        const Transformd pose = scene.camera->world_from_camera.at(0);
        const auto text = [](Vec3d v) { return fmt::format("[{:g}, {:g}, {:g}]", v.x, v.y, v.z); };
        fmt::print(stderr, "balmer: no camera, so position = {}, look_at = {}, fov = {:g}\n",
                   text(pose.origin), text(pose.point({0, 0, scene.camera->focus_distance})),
                   get<model::Perspective>(scene.camera->projection).fov_degrees);
    }
    if ((scene.is_model || !was_framed) && !model::has_lamps(scene)) {
        model::add_studio_lights(scene);
        fmt::print(stderr, "balmer: no lamps, so studio lights are added\n");
    } else if (!was_framed && model::add_dome_to_punctual_lights(scene)) {
        fmt::print(stderr, "balmer: only lights of no size, so a dome is added\n");
    }
}

}  // namespace balmer::cli
