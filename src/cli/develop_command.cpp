#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "balmer/image/denoiser.hpp"
#include "balmer/image/develop.hpp"
#include "balmer/image/exr_file.hpp"
#include "balmer/image/layers.hpp"
#include "balmer/image/luminance_map.hpp"

#include "commands.hpp"
#include "messages.hpp"
#include "picture_options.hpp"
#include "relighting.hpp"
#include "tags.hpp"
#include "threads.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view develop_usage = R"(Usage: balmer develop IN.exr -o OUT [options]

Exposes, balances, denoises or relights a render, or shows its luminance in false colour.
)";

constexpr std::string_view develop_examples =
    R"(  balmer develop room.exr -o room.png --exposure 1.5
  balmer develop room.exr -o room.png --white 500 --white-balance 3200 --denoise
  balmer develop room.exr -o dusk.png --light daylight=0.01
  balmer develop spectral.exr -o led.png --lamp ceiling=LED-B3
  balmer develop room.exr -o luminance.png --false-color --min 10 --max 10000 --contours
)";

boost::program_options::options_description develop_options() {
    boost::program_options::options_description options("Options", 100);
    add_output_option(options);
    options.add_options()                                                                 //
        ("exposure", one("STOPS"), "brighten by this many stops, or darken if negative")  //
        ("white", one("CD/M2"),
         "the luminance that becomes white (default: the render's, or automatic)")        //
        ("tone-map", "tone-map an .exr too")                                              //
        ("false-color", "show luminance in cd/m², with a legend")                         //
        ("scale", one("log|linear"), "of the false colours (default: log)")               //
        ("min", one("CD/M2"), "the bottom of that scale (default: to suit the picture)")  //
        ("max", one("CD/M2"), "its top")                                                  //
        ("contours", "draw a line at each value of the legend")                           //
        ("threads", one("N"), "how many to use (default: all cores)");
    add_picture_options(options);
    add_relighting_options(options);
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
    if (!arguments.has("false-color")) {
        arguments.refuse({"scale", "min", "max", "contours"}, "needs --false-color");
        return std::nullopt;
    }
    arguments.refuse({"exposure", "white", "tone-map", "white-balance"},
                     "has no effect on --false-color");
    const std::vector<std::string> scales{"log", "linear"};
    const std::string scale = arguments.choice("scale", scales).value_or("log");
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

/// One call of the command. Its options are checked before the file is read.
class Darkroom {
public:
    explicit Darkroom(const Arguments& arguments)
        : arguments_(arguments),
          false_colour_(false_colour_in(arguments)),
          development_{arguments.number("white", dimmest_option, brightest_option),
                       arguments.number("exposure", -40, 40).value_or(0)},
          exr_(exr_options_in(arguments)),
          white_balance_(white_balance_in(arguments)),
          changes_(light_changes_in(arguments)),
          outputs_(new_pictures_in(arguments)) {
        if (arguments.has("denoise")) denoiser_.emplace();
    }

    void run() {
        image::Picture picture = read();
        relight(picture);
        if (denoiser_) {
            if (!image::has_denoising_guides(picture))
                warn("the file has no layers to guide the denoiser; render with --passes albedo,N");
            denoiser_->denoise(picture);
        }
        if (white_balance_) image::rebalance(picture, *white_balance_);
        if (false_colour_) {
            // A white balance changes luminance.
            image::rebalance(picture, {});
            picture = false_colour_of(image::within_frame(picture), *false_colour_);
        }
        for (const std::filesystem::path& output : outputs_) {
            if (!is_exr(output)) write_for_display(picture, output);
        }
        std::erase_if(outputs_, std::not_fn(is_exr));
        if (outputs_.empty()) return;
        development_.tone_maps = arguments_.has("tone-map");
        picture = image::develop(std::move(picture), development_);
        exr_.is_spectral = picture.spectra.has_value();
        for (const std::filesystem::path& output : outputs_)
            write_and_report(picture, output, exr_);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(whole_file(arguments_.file), cause);
    }

    image::Picture read() {
        const bool keeps_layers = !false_colour_ && std::ranges::any_of(outputs_, is_exr);
        image::ExrFile file =
            image::read_exr_file(arguments_.file, keeps_layers || denoiser_ || !changes_.empty()
                                                      ? image::ExrContents::everything
                                                      : image::ExrContents::colour_and_alpha);
        if (keeps_layers && !file.left_out.empty()) {
            warn(fmt::format(
                "these channels are deep, subsampled, integer or in another window, and "
                "are left out: {}",
                fmt::join(file.left_out, " ")));
        }
        if ((false_colour_ || development_.white_luminance) &&
            file.picture.meaning != image::PixelMeaning::luminance) {
            fail("the header has no whiteLuminance, so the pixels' cd/m² are unknown");
        }
        if (file.space && !arguments_.has("color-space")) exr_.space = *file.space;
        const bool is_raw = file.space && file.space->name == "raw";
        if (is_raw && (exr_.space.name != "raw" || white_balance_))
            fail(
                "the pixels are in no known colour space, so they cannot be converted or balanced");
        if (!is_raw && exr_.space.name == "raw")
            fail("only `render` can give a camera's raw channels");
        // Fresh samples would no longer match a picture that has been changed.
        if (arguments_.values.size() > (arguments_.has("threads") ? 2 : 1))
            file.picture.attributes.erase(tags::fingerprint);
        return std::move(file.picture);
    }

    void relight(image::Picture& picture) const {
        if (changes_.empty()) return;
        if (image::undo_denoising(picture) && !denoiser_)
            warn("light groups are not denoised, so the new picture is noisy; add --denoise");
        try {
            image::relight(picture, changes_);
        } catch (const image::CannotRelight& error) {
            fail(error.what());
        }
    }

    void write_for_display(const image::Picture& picture, const std::filesystem::path& output) {
        development_.tone_maps = true;
        write_and_report(image::develop(image::within_frame(picture), development_), output, exr_);
    }

    const Arguments& arguments_;
    std::optional<FalseColourRequest> false_colour_;
    image::Development development_;
    image::ExrOptions exr_;
    std::optional<Transformd> white_balance_;
    std::vector<image::LightChange> changes_;
    std::vector<std::filesystem::path> outputs_;
    std::optional<image::Denoiser> denoiser_;
};

}  // namespace

void run_develop(Words words) {
    const std::optional<Arguments> arguments =
        parse_arguments(words, develop_options(), develop_usage, develop_examples);
    if (!arguments) return;
    arguments->expect_one_file();
    with_threads(*arguments, [&] { Darkroom(*arguments).run(); });
}

}  // namespace balmer::cli
