#include <fstream>

#include <fmt/core.h>

#include "balmer/study/measure.hpp"
#include "balmer/study/report.hpp"
#include "balmer/study/tables.hpp"
#include "balmer/support/files.hpp"
#include "balmer/support/progress.hpp"

#include "commands.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view measure_usage = R"(Usage: balmer measure SCENE [options]

Reads the light at the [[sensors]] of a .toml scene, and prints a short table. It runs until
every point is as exact as --noise asks.
)";

constexpr std::string_view measure_examples =
    R"(  balmer measure office.toml --csv office.csv --report office.html
  balmer measure office.toml --json office.json --spectrum --groups --noise 0.002
  balmer measure office.toml --time 10 --set materials.wall.reflectance=0.7
)";

boost::program_options::options_description measure_options() {
    boost::program_options::options_description options("Options", 100);
    options.add_options()                                                                //
        ("csv", one("FILE"), "write a row for each point")                               //
        ("json", one("FILE"), "write the same, with each sensor's summary and targets")  //
        ("report", one("FILE.html"), "write a page of plans, tables and verdicts")       //
        ("spectrum", "add each point's spectrum, at 1 nm")                               //
        ("groups", "add each light group's share")                                       //
        ("noise", one("FRACTION"),
         "the standard error to reach, relative to the larger of a point's value and 1% of its "
         "sensor's mean (default: 0.005)")                                              //
        ("time", one("SECONDS"), "stop sooner if need be, to finish within this time")  //
        ("seed", one("N"), "another seed gives other noise (default: 0)")               //
        ("threads", one("N"),
         "how many to use (default: all cores); the figures do not depend on it");
    add_scene_options(options,
                      "change a value of the scene, as in lights.0.lumens=900; may be repeated");
    return options;
}

struct StudyOutput {
    std::filesystem::path file;
    std::function<void(const study::Results&, std::ostream&)> write;
};

std::vector<StudyOutput> study_outputs(const Arguments& arguments, const model::Scene& scene) {
    std::vector<StudyOutput> outputs;
    if (const auto file = arguments.text("csv")) outputs.push_back({*file, study::write_csv});
    if (const auto file = arguments.text("json")) outputs.push_back({*file, study::write_json});
    if (const auto file = arguments.text("report")) {
        outputs.push_back({*file, [&](const study::Results& results, std::ostream& out) {
                               out << study::report_page(results, scene);
                           }});
    }
    return outputs;
}

void check_outputs(std::span<const StudyOutput> outputs, const model::Scene& scene) {
    std::vector<std::filesystem::path> files;
    for (const StudyOutput& output : outputs) {
        check_writable(output.file);
        const std::filesystem::path file = weakly_canonical(absolute(output.file));
        if (std::ranges::find(files, file) != files.end())
            throw UsageError(fmt::format("two outputs would both go to {}", output.file.string()));
        files.push_back(file);
    }
    refuse_to_replace_inputs(files, scene);
}

/// One output's failure must not cost the others.
void write_outputs(std::span<const StudyOutput> outputs, const study::Results& results) {
    std::exception_ptr failure;
    for (const StudyOutput& output : outputs) {
        try {
            write_atomically(output.file, [&](std::ofstream& out) { output.write(results, out); });
            fmt::print("wrote {}\n", output.file.string());
        } catch (const OutputError&) {
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

/// For starting the process and writing the outputs.
double seconds_to_keep_back(const model::Study& study, std::size_t output_count, bool has_spectra) {
    std::size_t points = 0;
    for (const model::Sensor& sensor : study.sensors) points += sensor.points.size();
    return 0.08 + static_cast<double>(points * output_count) * (has_spectra ? 3e-4 : 1.5e-5);
}

study::Results measure_with_progress(const model::Scene& scene, study::Options options) {
    ProgressBar progress;
    options.on_progress = [&](double share) { progress.show(share); };
    return study::measure(scene, options);
}

void measure_scene(const Arguments& arguments) {
    const auto start = std::chrono::steady_clock::now();
    const std::optional<double> seconds = arguments.positive_number("time", 1e9);
    study::Options options{.seed = arguments.whole_number("seed", 0, ~std::uint64_t{0}).value_or(0),
                           .wants_spectra = arguments.has("spectrum"),
                           .wants_groups = arguments.has("groups")};
    options.noise = arguments.positive_number("noise", 1).value_or(options.noise);

    const model::Scene scene = load_scene(arguments);
    if (scene.study.sensors.empty())
        throw InputError(whole_file(arguments.file), "the scene has no [[sensors]] to read");
    const std::vector<StudyOutput> outputs = study_outputs(arguments, scene);
    check_outputs(outputs, scene);
    if (seconds) {
        const std::chrono::duration<double> allowed{
            *seconds - seconds_to_keep_back(scene.study, outputs.size(), options.wants_spectra)};
        options.deadline = start + std::chrono::duration_cast<std::chrono::nanoseconds>(allowed);
    }
    const study::Results results = measure_with_progress(scene, options);
    // The scene's own have been shown.
    for (const std::string& warning : std::span(results.warnings).subspan(scene.warnings.size()))
        warn(warning);
    fmt::print("{}", study::summary_of(results));
    write_outputs(outputs, results);
}

}  // namespace

void run_measure(Words words) {
    const std::optional<Arguments> arguments =
        parse_arguments(words, measure_options(), measure_usage, measure_examples);
    if (arguments) with_threads(*arguments, [&] { measure_scene(*arguments); });
}

}  // namespace balmer::cli
