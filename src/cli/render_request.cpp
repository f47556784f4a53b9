#include "render_request.hpp"

#include <fmt/core.h>

#include "balmer/import/course.hpp"
#include "balmer/import/import.hpp"
#include "balmer/support/files.hpp"

#include "delivery.hpp"
#include "frames.hpp"
#include "part_option.hpp"
#include "pass_options.hpp"
#include "picture_options.hpp"
#include "safekeeping.hpp"
#include "scene_loading.hpp"
#include "summary.hpp"

namespace balmer::cli {
namespace {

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

std::vector<std::filesystem::path> outputs_in(const Arguments& arguments, Integrator integrator,
                                              Part part) {
    const std::vector<std::string> given = arguments.texts("output");
    if (!given.empty()) return {given.begin(), given.end()};
    if (integrator != Integrator::path && !arguments.has("frames") &&
        import::has_phong_terms(arguments.file))
        return {import::output_of_course(arguments.file)};
    std::filesystem::path name = std::filesystem::path(arguments.file).filename();
    if (extension_of(name) == ".gz") name = name.stem();
    const std::string stem = name.stem().string() + (arguments.has("frames") ? ".####" : "");
    if (part.count > 1) return {fmt::format("{}.part-{}.exr", stem, part.index + 1)};
    if (integrator == Integrator::raster) return {stem + ".png"};
    return {stem + ".exr", stem + ".png"};
}

}  // namespace

boost::program_options::options_description render_options() {
    boost::program_options::options_description options("Options", 100);
    add_output_option(options);
    options.add_options()  //
        ("spp", one("N"),
         "samples per pixel (default: the scene's, or 128; 1 for a quick look)")  //
        ("time", one("SECONDS"),
         "finish within this time, loading and writing included; with --spp, stop at whichever "
         "comes first")  //
        ("noise", one("FRACTION"),
         "stop at this relative error, such as 0.02; --spp and --time still limit it")  //
        ("resolution", one("WxH"), "the picture's size in pixels")                      //
        ("seed", one("N"), "another seed gives other noise (default: 0)")               //
        ("frames", one("LIST"),
         "render these frames, such as 1-100x2,120; #### or %04d in a file's name is the frame")  //
        ("skip-existing", "leave out frames whose outputs are all there")                         //
        ("part", one("I/N"), "render the Ith of N shares of the samples, for `balmer merge`")     //
        ("threads", one("N"),
         "how many to use (default: all cores); the pixels do not depend on it");
    add_scene_options(
        options, "change a value of the scene, as in materials.lamp.lumens=900; may be repeated");
    add_integrator_options(options);
    add_checkpoint_options(options);
    add_pass_options(options);
    add_delivery_options(options);
    summary::add_option(options);
    return options;
}

std::vector<int> frames_in(const Arguments& arguments) {
    if (!arguments.has("frames")) return {};
    std::vector<int> frames = parse_frames(*arguments.text("frames"));
    std::vector<std::string> names = arguments.texts("output");
    for (const char* option : {"spectral", "checkpoint"}) {
        if (arguments.has(option)) names.push_back(*arguments.text(option));
    }
    for (const std::string& name : names) {
        if (frames.size() == 1 || has_frame_token(name)) continue;
        throw UsageError(fmt::format(
            "every frame would be written to {}; put #### or %04d in the file's name", name));
    }
    return frames;
}

RenderRequest::RenderRequest(const Arguments& arguments)
    : integrator(integrator_in(arguments)),
      recursion(recursion_in(arguments)),
      part(part_in(arguments)),
      outputs(outputs_in(arguments, integrator, part)),
      spectral_file(arguments.text("spectral")),
      samples(arguments.whole_number("spp", 1, model::most_samples_per_pixel)),
      seconds(arguments.positive_number("time", 1e9)),
      noise(arguments.positive_number("noise", 1)),
      resolution(resolution_in(arguments)),
      seed(arguments.whole_number("seed", 0, ~std::uint64_t{0}).value_or(0)),
      passes(passes_in(arguments, outputs)) {
    if (part.count > 1) arguments.refuse({"noise"}, "cannot be judged from one --part; give --spp");
    if (arguments.has("part") && std::ranges::none_of(outputs, is_exr))
        throw UsageError("--part needs an output that ends in .exr");
}

RenderRequest RenderRequest::for_frame(int number) const {
    RenderRequest own = *this;
    own.frame = number;
    for (std::filesystem::path& output : own.outputs) output = name_of_frame(output, number);
    if (spectral_file) own.spectral_file = name_of_frame(*spectral_file, number);
    return own;
}

std::vector<std::filesystem::path> RenderRequest::files() const {
    std::vector<std::filesystem::path> all = outputs;
    if (spectral_file) all.push_back(*spectral_file);
    return all;
}

}  // namespace balmer::cli
