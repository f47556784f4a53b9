#include <sstream>

#include <fmt/core.h>

#include "balmer/image/denoiser.hpp"

#include "commands.hpp"
#include "picture_options.hpp"
#include "picture_pieces.hpp"
#include "receipt.hpp"
#include "study_outputs.hpp"
#include "study_parts.hpp"
#include "summary.hpp"
#include "tags.hpp"
#include "threads.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view merge_usage = R"(Usage: balmer merge FILES... -o OUT [options]

Joins the EXR files that `render --part` and `render --region` wrote. The colour space, precision,
compression and denoising are those that the renders asked for, unless they are given here.

Or joins the files of `measure --part` into a study's results, for which it reads the scene again.
)";

constexpr std::string_view merge_examples =
    R"(  balmer merge shot.part-*.exr -o shot.exr -o shot.png
  balmer merge top.exr bottom.exr -o shot.exr --denoise
  balmer merge office.part-*.study --csv office.csv --report office.html
)";

boost::program_options::options_description merge_options() {
    boost::program_options::options_description options("Options", 100);
    add_output_option(options);
    options.add_options()("threads", one("N"), "how many to use (default: all cores)");
    add_finishing_options(options);
    add_study_output_options(options);
    options.add_options()("scene", many("FILE"), "a study's scene, if it has moved since")  //
        ("receipt", one("FILE"),
         "when the outputs are safe, note that here and remove the parts; do nothing if it is "
         "noted already");
    summary::add_option(options);
    return options;
}

/// The options that were given, and for the rest those that the pieces record.
Arguments with_recorded_finish(Arguments arguments, const image::Picture& header) {
    std::vector<std::string> words{"parts"};
    std::istringstream lines(tags::value_of<std::string>(header, tags::finish));
    for (std::string word; std::getline(lines, word);) words.push_back(word);
    boost::program_options::options_description finishing;
    add_finishing_options(finishing);
    const Arguments recorded = parse_arguments(words, finishing, {}, {}).value_or(Arguments{});
    arguments.values.insert(recorded.values.begin(), recorded.values.end());
    if ((exr_options_in(recorded).space.name == "raw") !=
        (exr_options_in(arguments).space.name == "raw"))
        throw UsageError("--color-space cannot convert to or from a camera's raw channels");
    return arguments;
}

void merge_pictures(const Arguments& given) {
    const std::vector<std::filesystem::path> outputs = new_pictures_in(given);
    const PicturePieces pieces(given.files);
    const Arguments arguments = with_recorded_finish(given, pieces.header());
    image::ExrOptions exr = exr_options_in(arguments);
    std::optional<image::Denoiser> denoiser;
    if (arguments.has("denoise")) denoiser.emplace();

    image::Picture picture = pieces.join();
    picture.attributes[tags::finish] = finishing_words(arguments);
    exr.is_spectral = picture.spectra.has_value();
    if (denoiser && !exr.is_spectral) denoiser->denoise(picture);
    for (const std::filesystem::path& output : outputs) write_and_report(picture, output, exr);
    summary::add_frame(std::nullopt, "done", summary::figures_of(picture));
    fmt::print("{}x{}, {} samples per pixel from {} files\n", picture.size.x, picture.size.y,
               picture.samples_per_pixel, given.files.size());
}

void merge_files(const Arguments& arguments) {
    if (is_exr(arguments.file)) {
        arguments.refuse({"csv", "json", "report", "scene"}, "is for the parts of a study");
        return merge_pictures(arguments);
    }
    // A file of neither kind is the first mistake to name.
    StateFile::read(arguments.file);
    arguments.refuse({"output", "color-space", "denoise", "half", "multi-part", "compression"},
                     "is for pictures; a study's results go to --csv, --json or --report");
    merge_study(arguments);
}

void merge_once(const Arguments& arguments) {
    const std::vector<std::string> pictures = arguments.texts("output");
    Receipt receipt{arguments.text("receipt").value(), {pictures.begin(), pictures.end()}};
    for (const char* option : {"csv", "json", "report"}) {
        if (const auto file = arguments.text(option)) receipt.outputs.emplace_back(*file);
    }
    if (receipt.outputs.empty()) throw UsageError("--receipt needs an output");
    receipt.check();
    if (receipt.holds()) return fmt::print("{} is merged already\n", receipt.outputs[0].string());
    merge_files(arguments);
    receipt.issue(arguments.files);
}

}  // namespace

void run_merge(Words words) {
    const std::optional<Arguments> arguments =
        parse_arguments(words, merge_options(), merge_usage, merge_examples);
    if (!arguments) return;
    with_threads(*arguments,
                 [&] { (arguments->has("receipt") ? merge_once : merge_files)(*arguments); });
}

}  // namespace balmer::cli
