#include "commands.hpp"
#include "frame_job.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view render_usage = R"(Usage: balmer render SCENE [options]

Renders a .toml, glTF, pbrt, Mitsuba or Radiance scene, or an .obj or .ply model. A model with no
camera or light is framed and lit. Without -o it writes SCENE's name with .exr and .png in the
current folder.
)";

constexpr std::string_view render_examples = R"(  balmer render scenes/cornell-box.toml
  balmer render model.glb
  balmer render room.pbrt -o room.exr --time 60 --resolution 1920x1080
  balmer render scenes/street.toml -o try.png --spp 16 --set camera.fov=25
  balmer render shot.toml -o shot.exr --color-space acescg --half --overscan 32 --denoise
  balmer render shot.toml -o shot.exr --spp 4096 --resume
)";

void render_scene(const Arguments& arguments, const RenderRequest& request) {
    Delivery delivery(arguments, request.outputs);
    std::optional<model::Scene> scene = load_scene(arguments);
    refuse_to_replace_inputs(request.outputs, *scene);
    if (request.resolution) scene->film.resolution = *request.resolution;
    stage(*scene);
    delivery.adjust(*scene);
    scene->render.wants_labels = request.passes.needs_labels();
    FrameJob job(arguments, request, delivery, *scene, identity_of_scene(arguments, *scene));
    // The model may be as large as what is made from it.
    scene.reset();
    job.run();
}

}  // namespace

void run_render(Words words) {
    const std::optional<Arguments> arguments =
        parse_arguments(words, render_options(), render_usage, render_examples);
    if (!arguments) return;
    const RenderRequest request(*arguments);
    with_threads(*arguments, [&] { render_scene(*arguments, request); });
}

}  // namespace balmer::cli
