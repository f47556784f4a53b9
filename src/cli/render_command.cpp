#include <filesystem>

#include <fmt/core.h>

#include "balmer/render/render.hpp"
#include "balmer/support/files.hpp"
#include "balmer/support/progress.hpp"

#include "commands.hpp"
#include "delivery.hpp"
#include "pass_options.hpp"

namespace balmer::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t usual_samples = 128;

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
)";

boost::program_options::options_description described_options() {
    boost::program_options::options_description options("Options", 100);
    options.add_options()  //
        ("output,o", many("FILE"),
         "write .exr (linear, float), or tone-mapped .png, .ppm or .bmp; may be repeated")  //
        ("spp", one("N"), "samples per pixel (default: the scene's, or 128)")               //
        ("time", one("SECONDS"),
         "finish within this time, loading and writing included; with --spp, stop at whichever "
         "comes first")  //
        ("noise", one("FRACTION"),
         "stop at this relative error, such as 0.02; --spp and --time still limit it")  //
        ("resolution", one("WxH"), "the picture's size in pixels")                      //
        ("seed", one("N"), "another seed gives other noise (default: 0)")               //
        ("threads", one("N"),
         "how many to use (default: all cores); the pixels do not depend on it");
    add_scene_options(
        options, "change a value of the scene, as in materials.lamp.lumens=900; may be repeated");
    add_pass_options(options);
    add_delivery_options(options);
    return options;
}

std::optional<Vec2i> resolution_in(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.text("resolution");
    if (!text) return std::nullopt;
    const std::size_t cross = std::min(text->find_first_of("xX"), text->size());
    const std::uint64_t width = parse_whole_number(text->substr(0, cross)).value_or(0);
    const std::uint64_t height =
        parse_whole_number(text->substr(std::min(cross + 1, text->size()))).value_or(0);
    if (width == 0 || height == 0) {
        throw UsageError(
            fmt::format("--resolution takes a size such as 1280x720, not \"{}\"", *text));
    }
    if (std::max(width, height) > model::longest_frame_side ||
        width * height > model::most_pixels) {
        throw UsageError(fmt::format("--resolution is limited to {} pixels a side and {} in all",
                                     model::longest_frame_side, model::most_pixels));
    }
    return Vec2i{static_cast<int>(width), static_cast<int>(height)};
}

std::vector<fs::path> outputs_in(const Arguments& arguments) {
    const std::vector<std::string> given = arguments.texts("output");
    if (!given.empty()) return {given.begin(), given.end()};
    fs::path name = fs::path(arguments.file).filename();
    if (extension_of(name) == ".gz") name = name.stem();
    return {name.stem() += ".exr", name.stem() += ".png"};
}

/// Keeps back time for starting the process, and for developing and writing each picture.
Clock::time_point deadline_for(Clock::time_point start, double seconds,
                               std::size_t pixels_to_write) {
    const double reserve = 0.04 + 1.5e-7 * static_cast<double>(pixels_to_write);
    return start + std::chrono::duration_cast<Clock::duration>(
                       std::chrono::duration<double>(seconds - reserve));
}

void print_summary(const RenderResult& result, const image::Picture& picture,
                   Clock::time_point start) {
    if (result.counts.discarded > 0) {
        warn(fmt::format("{} samples overflowed a float and were left out",
                         result.counts.discarded));
    }
    if (result.noise) fmt::print("relative noise {:.3g}\n", *result.noise);
    fmt::print("{}x{}, {} samples per pixel in {:.2f} s: {:.2f} M paths/s, {:.2f} M rays/s\n",
               picture.size.x, picture.size.y, picture.samples_per_pixel,
               std::chrono::duration<double>(Clock::now() - start).count(),
               result.counts.paths / result.seconds / 1e6,
               result.counts.rays / result.seconds / 1e6);
}

/// The command line's settings, checked before anything is loaded.
struct Request {
    explicit Request(const Arguments& arguments)
        : outputs(outputs_in(arguments)),
          samples(arguments.whole_number("spp", 1, model::most_samples_per_pixel)),
          seconds(arguments.positive_number("time", 1e9)),
          noise(arguments.positive_number("noise", 1)),
          resolution(resolution_in(arguments)),
          seed(arguments.whole_number("seed", 0, ~std::uint64_t{0}).value_or(0)) {}

    Clock::time_point start = Clock::now();
    std::vector<fs::path> outputs;
    std::optional<std::uint32_t> samples;
    std::optional<double> seconds, noise;
    std::optional<Vec2i> resolution;
    std::uint64_t seed;
};

/// The model is let go before rendering, since it may be as large as what is made from it.
PreparedScene prepare(const Arguments& arguments, const Request& request, Delivery& delivery,
                      RenderOptions& options) {
    model::Scene scene = load_scene(arguments);
    refuse_to_replace_inputs(request.outputs, scene);
    if (request.resolution) scene.film.resolution = *request.resolution;
    stage(scene);
    delivery.adjust(scene);
    options.samples_per_pixel = request.samples.value_or(
        request.seconds || request.noise ? model::most_samples_per_pixel
                                         : scene.render.samples_per_pixel.value_or(usual_samples));
    scene.render.wants_labels = options.passes.needs_labels();
    PreparedScene prepared(scene);
    const Lights& lights = prepared.scene().lights;
    if (lights.local.empty() && lights.far.empty())
        warn("the scene has no light, so the picture is black");
    return prepared;
}

RenderResult render_with_progress(const PreparedScene& prepared, RenderOptions options) {
    std::optional<ProgressBar> progress;
    options.on_progress = [&](double share) {
        (progress ? *progress : progress.emplace()).show(share);
    };
    return render(prepared, options);
}

void render_scene(const Arguments& arguments, const Request& request) {
    RenderOptions options{.noise = request.noise,
                          .seed = request.seed,
                          .passes = passes_in(arguments, request.outputs)};
    Delivery delivery(arguments, request.outputs);
    delivery.add_needs(options.passes);
    const PreparedScene prepared = prepare(arguments, request, delivery, options);
    if (request.seconds) {
        options.deadline =
            deadline_for(request.start, *request.seconds - delivery.extra_seconds(prepared),
                         prepared.frame().region.pixel_count() *
                             (request.outputs.size() +
                              pictures_worth_of(options.passes, prepared.light_groups().size())));
    }
    RenderResult result = render_with_progress(prepared, options);
    image::Picture picture = develop(result, prepared);
    delivery.deliver(picture, prepared);
    print_summary(result, picture, request.start);
}

}  // namespace

void run_render(Words words) {
    const std::optional<Arguments> arguments =
        parse_arguments(words, described_options(), render_usage, render_examples);
    if (!arguments) return;
    const Request request(*arguments);
    with_threads(*arguments, [&] { render_scene(*arguments, request); });
}

}  // namespace balmer::cli
