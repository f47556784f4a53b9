#include "previewing.hpp"

#include <fmt/core.h>

#include "balmer/image/develop.hpp"
#include "balmer/preview/preview.hpp"

#include "frame_job.hpp"
#include "output_names.hpp"
#include "signals.hpp"

namespace balmer::cli {
namespace {

using Paths = std::vector<std::filesystem::path>;

/// The names themselves, or else with "-2", "-3" and so on, so that no file is replaced.
Paths free_names_for(const Paths& wanted) {
    const auto is_taken = [](const std::filesystem::path& file) {
        std::error_code unknown;
        return exists(symlink_status(file, unknown)) || exists(partial_name_of(file), unknown);
    };
    Paths names = wanted;
    for (int number = 2; std::ranges::any_of(names, is_taken); ++number) {
        names = wanted;
        for (std::filesystem::path& name : names) {
            name.replace_filename(
                fmt::format("{}-{}{}", name.stem().string(), number, name.extension().string()));
        }
    }
    return names;
}

/// A picture for display looks as the window does, and an EXR keeps its unit.
Paths save_snapshot(preview::Snapshot snapshot, const model::Scene& setting, RenderRequest request,
                    Delivery& delivery) {
    request.outputs = free_names_for(request.outputs);
    delivery.turn_to(request);
    image::Picture& picture = snapshot.picture;
    if (picture.white_luminance) {
        picture = image::develop(std::move(picture), {.stops = std::log2(snapshot.gain)});
    } else {
        delivery.hold_exposure(snapshot.gain);
    }
    // The header needs the camera and the frame, and nothing that is in the scene.
    model::Scene empty = setting;
    empty.camera = snapshot.camera;
    delivery.deliver(picture, PreparedScene(empty));
    return request.outputs;
}

preview::Edition read_edition(const Arguments& arguments, const RenderRequest& request) {
    RenderRequest unsaved = request;
    unsaved.outputs.clear();
    const auto delivery = std::make_shared<Delivery>(arguments, unsaved);
    model::Scene scene = scene_to_render(arguments, request, *delivery);
    model::go_to_frame(scene, request.frame.value_or(0));
    const model::Scene setting{.film = scene.film, .animation = {.frame = scene.animation.frame}};
    return {std::move(scene), [=](preview::Snapshot snapshot) {
                return save_snapshot(std::move(snapshot), setting, request, *delivery);
            }};
}

}  // namespace

void add_preview_option(boost::program_options::options_description& options) {
    options.add_options()("preview",
                          "show the picture in a window, to steer the camera and follow edits; "
                          "files are written only when you press S");
}

void preview_scene(Arguments arguments) {
    constexpr std::uint32_t plenty_of_samples = 4096;
    arguments.refuse({"time", "noise", "part", "resume", "checkpoint", "checkpoint-every",
                      "scene-hash", "skip-existing", "passes", "spectral", "summary"},
                     "cannot be used with --preview");
    // Even for a scene whose format has another default.
    arguments.values.try_emplace("integrator", std::string("path"), false);
    const RenderRequest request(arguments);
    if (request.integrator != Integrator::path)
        throw UsageError("--preview traces paths, and takes no other --integrator");
    const std::vector<int> frames = frames_in(arguments);
    if (frames.size() > 1) throw UsageError("--preview shows one frame; give --frames one number");
    const RenderRequest own = frames.empty() ? request : request.for_frame(frames.front());
    // The usual names are not tried, since a scene may be looked at from a read-only folder.
    if (arguments.has("output"))
        std::ranges::for_each(free_names_for(own.outputs), image::check_writable_picture);

    // Until the window is there, a signal ends the program at once.
    std::optional<SignalWatch> signals;
    preview::show({.title = std::filesystem::path(arguments.file).filename(),
                   .read = [&] { return read_edition(arguments, own); },
                   .samples_per_pixel = request.samples.value_or(plenty_of_samples),
                   .seed = request.seed,
                   .has_albedo_and_normal = arguments.has("denoise"),
                   .must_close =
                       [&] {
                           if (!signals) signals.emplace();
                           return SignalWatch::stopping_signal() != 0;
                       }});
    if (SignalWatch::stopping_signal() != 0) throw Interrupted("closed the window");
}

}  // namespace balmer::cli
