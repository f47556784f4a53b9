#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "balmer/image/develop.hpp"
#include "balmer/image/luminance_map.hpp"
#include "balmer/support/files.hpp"
#include "balmer/support/words.hpp"

#include "commands.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view develop_usage = R"(Usage: balmer develop IN.exr -o OUT [options]

Exposes and tone-maps a render again, or shows its luminance in false colour.
)";

constexpr std::string_view develop_examples =
    R"(  balmer develop room.exr -o room.png --exposure 1.5
  balmer develop room.exr -o room.png --white 500
  balmer develop room.exr -o luminance.png --false-color --min 10 --max 10000 --contours
)";

boost::program_options::options_description develop_options() {
    boost::program_options::options_description options("Options", 100);
    options.add_options()  //
        ("output,o", many("FILE"),
         "write .exr (linear, float), or tone-mapped .png, .ppm or .bmp; may be repeated")  //
        ("exposure", one("STOPS"), "brighten by this many stops, or darken if negative")    //
        ("white", one("CD/M2"),
         "the luminance that becomes white (default: the render's, or automatic)")        //
        ("tone-map", "tone-map an .exr too")                                              //
        ("false-color", "show luminance in cd/m², with a legend")                         //
        ("scale", one("log|linear"), "of the false colours (default: log)")               //
        ("min", one("CD/M2"), "the bottom of that scale (default: to suit the picture)")  //
        ("max", one("CD/M2"), "its top")                                                  //
        ("contours", "draw a line at each value of the legend");
    return options;
}

constexpr double dimmest_option = 1e-12;
constexpr double brightest_option = 1e12;

struct FalseColourRequest {
    bool is_logarithmic = true;
    std::optional<double> lowest, highest;
    bool with_contours = false;
};

std::optional<FalseColourRequest> false_colour_in(const Arguments& arguments) {
    const auto refuse = [&](std::initializer_list<const char*> options, const char* reason) {
        for (const char* option : options) {
            if (arguments.has(option)) throw UsageError(fmt::format("--{} {}", option, reason));
        }
    };
    if (!arguments.has("false-color")) {
        refuse({"scale", "min", "max", "contours"}, "needs --false-color");
        return std::nullopt;
    }
    refuse({"exposure", "white", "tone-map"}, "has no effect on --false-color");
    const std::string scale = arguments.text("scale").value_or("log");
    const std::vector<std::string> scales{"log", "linear"};
    if (std::ranges::count(scales, scale) == 0) {
        throw UsageError(unknown_word("scale", scale, scales));
    }
    const FalseColourRequest request{
        scale == "log",
        arguments.number("min", scale == "log" ? dimmest_option : 0, brightest_option),
        arguments.number("max", dimmest_option, brightest_option), arguments.has("contours")};
    if (request.lowest && request.highest && *request.lowest >= *request.highest) {
        throw UsageError("--min must be below --max");
    }
    return request;
}

image::Picture false_colour_of(const image::Picture& picture, const FalseColourRequest& request) {
    const std::vector<float> luminances = image::luminances_of(picture);
    image::ColourScale scale = image::scale_for_luminances(luminances, request.is_logarithmic);
    scale.lowest = request.lowest.value_or(scale.lowest);
    scale.highest = request.highest.value_or(scale.highest);
    // One end that is given may pass the other.
    if (scale.lowest >= scale.highest && request.lowest) scale.highest = 10 * scale.lowest;
    if (scale.lowest >= scale.highest) scale.lowest = scale.highest / 10;

    const auto [least, most] = std::ranges::minmax(luminances);
    fmt::print("luminance from {:.4g} to {:.4g} cd/m², on a scale from {:g} to {:g}\n", least, most,
               scale.lowest, scale.highest);
    return image::luminance_map(luminances, picture.size, scale, request.with_contours);
}

std::vector<std::filesystem::path> develop_outputs(const Arguments& arguments) {
    const std::vector<std::string> names = arguments.texts("output");
    if (names.empty()) throw UsageError("develop needs an output, such as -o picture.png");
    for (const std::string& name : names) {
        image::check_writable_picture(name);
        std::error_code either_is_missing;
        if (std::filesystem::equivalent(name, arguments.file, either_is_missing)) {
            throw OutputError(name, "this is the input; choose another name with -o");
        }
    }
    return {names.begin(), names.end()};
}

}  // namespace

void run_develop(Words words) {
    const std::optional<Arguments> arguments =
        parse_arguments(words, develop_options(), develop_usage, develop_examples);
    if (!arguments) return;
    const std::optional<FalseColourRequest> false_colour = false_colour_in(*arguments);
    image::Development development{arguments->number("white", dimmest_option, brightest_option),
                                   arguments->number("exposure", -40, 40).value_or(0)};
    const std::vector<std::filesystem::path> outputs = develop_outputs(*arguments);

    image::Picture picture = image::read_picture(arguments->file);
    if ((false_colour || development.white_luminance) &&
        picture.meaning != image::PixelMeaning::luminance) {
        throw InputError(whole_file(arguments->file),
                         "the header has no whiteLuminance, so the pixels' cd/m² are unknown");
    }
    if (false_colour) picture = false_colour_of(picture, *false_colour);
    for (const std::filesystem::path& output : outputs) {
        development.tone_maps = arguments->has("tone-map") || extension_of(output) != ".exr";
        image::write_picture(image::develop(picture, development), output);
        fmt::print("wrote {}\n", output.string());
    }
}

}  // namespace balmer::cli
