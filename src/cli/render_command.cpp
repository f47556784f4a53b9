#include <fmt/core.h>

#include "commands.hpp"
#include "frame_job.hpp"
#include "metering.hpp"
#include "output_names.hpp"
#include "picture_options.hpp"
#include "previewing.hpp"
#include "quick_job.hpp"
#include "summary.hpp"
#include "threads.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view render_usage = R"(Usage: balmer render SCENE [options]

Renders a .toml, glTF, pbrt, Mitsuba, Radiance or course scene, or an .obj or .ply model. A model
with no camera or light is framed and lit. Without -o it writes SCENE's name with .exr and .png in
the current folder, or a course scene's output_image.
)";

constexpr std::string_view render_examples = R"(  balmer render scenes/cornell-box.toml
  balmer render model.glb
  balmer render scenes/gems.toml --preview
  balmer render model.glb --integrator raster
  balmer render room.pbrt -o room.exr --time 60 --resolution 1920x1080
  balmer render scenes/street.toml -o try.png --spp 16 --set camera.fov=25
  balmer render shot.toml -o shot.exr --color-space acescg --half --overscan 32 --denoise
  balmer render shot.toml -o shot.exr --spp 4096 --resume
  balmer render scenes/turntable.toml -o turn.####.png --frames 1-48 --skip-existing
)";

/// Renders frame after frame of a scene, which it loads for the first that needs it.
class Shoot {
public:
    explicit Shoot(const Arguments& arguments) : arguments_(arguments) {}

    void render(const RenderRequest& request, bool is_last) {
        const std::vector<std::filesystem::path> files = request.files();
        const auto is_there = [](const std::filesystem::path& file) { return exists(file); };
        if (arguments_.has("skip-existing") && std::ranges::all_of(files, is_there)) {
            summary::add_frame(request.frame, "skipped");
            return fmt::print("{} is there already\n", files.front().string());
        }
        if (delivery_) {
            delivery_->turn_to(request);
        } else {
            delivery_.emplace(arguments_, request);
            load(request);
            if (request.frame) signals_.emplace();
        }
        refuse_to_replace_inputs(files, *scene_);
        Identity identity = identity_;
        if (request.frame) identity.add("--frames", std::to_string(*request.frame));
        model::go_to_frame(*scene_, request.frame.value_or(0));
        const bool keeps_pictures = !is_last || !pictures_.images.empty();
        DecodedPictures* pictures = keeps_pictures ? &pictures_ : nullptr;
        if (request.integrator != Integrator::path)
            return take_quick_look(request, *delivery_, *scene_, pictures);
        FrameJob job(arguments_, request, *delivery_, *scene_, std::move(identity), pictures);
        // The model may be as large as what is made from it.
        if (is_last) {
            scene_.reset();
            pictures_ = {};
        }
        job.run();
    }

private:
    void load(const RenderRequest& request) {
        model::Scene& scene = scene_.emplace(scene_to_render(arguments_, request, *delivery_));
        identity_ = identity_of_scene(arguments_, scene);
        // Parts may be merged into a picture for display.
        const bool is_shown =
            arguments_.has("part") || !std::ranges::all_of(request.outputs, is_exr);
        if (request.frame && is_shown && !scene.film.exposure &&
            request.integrator != Integrator::raster)
            delivery_->hold_exposure(meter_animation(scene, pictures_));
    }

    const Arguments& arguments_;
    std::optional<Delivery> delivery_;
    std::optional<model::Scene> scene_;
    Identity identity_;
    DecodedPictures pictures_;
    /// Between frames too.
    std::optional<SignalWatch> signals_;
};

void render_scene(const Arguments& arguments, RenderRequest request) {
    const std::vector<int> frames = frames_in(arguments);
    Shoot shoot(arguments);
    if (frames.empty()) shoot.render(request, true);
    for (const int frame : frames) {
        shoot.render(request.for_frame(frame), frame == frames.back());
        std::fflush(stdout);
        if (SignalWatch::stopping_signal() != 0)
            throw Interrupted(fmt::format("stopped after frame {}", frame));
        request.start = Clock::now();
    }
}

}  // namespace

void run_render(Words words) {
    // A farm takes the other options too, and has no use for a window.
    boost::program_options::options_description options = render_options();
    add_preview_option(options);
    const std::optional<Arguments> arguments =
        parse_arguments(words, options, render_usage, render_examples);
    if (!arguments) return;
    if (arguments->has("preview"))
        return with_threads(*arguments, [&] { preview_scene(*arguments); });
    const RenderRequest request(*arguments);
    with_threads(*arguments, [&] { render_scene(*arguments, request); });
}

}  // namespace balmer::cli
