#include <fstream>
#include <ranges>

#include <fmt/format.h>

#include "balmer/fit/fit.hpp"
#include "balmer/study/tables.hpp"
#include "balmer/support/files.hpp"
#include "balmer/support/progress.hpp"

#include "commands.hpp"
#include "messages.hpp"
#include "output_names.hpp"
#include "signals.hpp"
#include "threads.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view fit_usage =
    R"(Usage: balmer fit SCENE.toml --vary KEY[=LOW:HIGH]... [options]

Changes numbers of a scene until its picture matches --target, or else until the
targets of its [[sensors]] are met, and writes the scene that results. The exit
status is 1 if a sensor's target is missed.
)";

constexpr std::string_view fit_examples =
    R"(  balmer fit room.toml --target photo.exr --vary materials.wall.reflectance
  balmer fit room.toml --target shot.exr --vary camera.position --vary camera.fov=20:70
  balmer fit office.toml --vary 'luminaires.*.dimming' --minimize power -o dimmed.toml
  balmer fit room.toml --vary lights.0.position --derivative slopes.png
)";

boost::program_options::options_description fit_options() {
    boost::program_options::options_description options("Options", 100);
    options.add_options()  //
        ("vary", many("KEY[=LOW:HIGH]"),
         "a number, or all those in a list or table, named as for --set; * stands for every item; "
         "either bound may be left out; may be repeated")                                        //
        ("target", one("PICTURE"), "match this picture, in place of the sensors' targets")       //
        ("minimize", one("power|change"),                                                        //
         "what is to be least once the sensors' targets are met (default: change)")              //
        ("output,o", one("FILE.toml"), "where the scene goes (default: SCENE.fitted.toml)")      //
        ("in-place", "change the scene's own file")                                              //
        ("derivative", one("PICTURE"),                                                           //
         "write the picture's derivative by each number; alone, this fits nothing")              //
        ("detail", one("N"), "compare in this many cells along the longer side (default: 128)")  //
        ("spp", one("N"),
         "paths for each cell, or for each pixel of --derivative (default: 64)")                  //
        ("noise", one("FRACTION"), "as for `balmer measure` (default: 0.005)")                    //
        ("time", one("SECONDS"), "begin no more work after this time, and keep the best so far")  //
        ("seed", one("N"), "another seed gives other noise (default: 0)")                         //
        ("threads", one("N"), "how many to use (default: all cores); no result depends on it")    //
        ("set", many("KEY=VALUE"), "change a value of the scene first; may be repeated");
    return options;
}

fit::Request request_in(const std::string& text) {
    const std::size_t equals = text.find('=');
    fit::Request request{.pattern = text.substr(0, equals), .where = whole_file("--vary " + text)};
    if (equals == std::string::npos) return request;
    const auto refusal = [&] {
        return UsageError(fmt::format(
            "--vary {}: expected bounds that rise, such as 0.2:0.8, 0.2: or :0.8", text));
    };
    const auto bound = [&](const std::string& part) {
        const std::optional<double> number = parse_real_number(part);
        if (!part.empty() && !(number && std::isfinite(*number))) throw refusal();
        return number;
    };
    const std::size_t colon = text.find(':', equals);
    if (colon == std::string::npos) throw refusal();
    request.lowest = bound(text.substr(equals + 1, colon - equals - 1));
    request.highest = bound(text.substr(colon + 1));
    if (request.lowest && request.highest && *request.lowest >= *request.highest) throw refusal();
    return request;
}

/// One call of the command. Its options are checked before the scene is read.
class FitJob {
public:
    explicit FitJob(const Arguments& arguments) : arguments_(arguments) {
        arguments.expect_one_file();
        for (const std::string& text : arguments.texts("vary"))
            requests_.push_back(request_in(text));
        if (requests_.empty()) throw UsageError("name a number of the scene with --vary");
        if (target_) arguments.refuse({"minimize", "noise"}, "is for sensors, not for --target");
        if (!target_) arguments.refuse({"detail"}, "goes with --target");
        if (!target_ && !derivative_)
            arguments.refuse({"spp"}, "goes with --target or --derivative");
        if (!fits_) arguments.refuse({"time", "noise"}, "is for a fit, not for --derivative alone");
        if (arguments.has("in-place")) arguments.refuse({"output"}, "does not go with --in-place");
        if (extension_of(output_) != ".toml" && arguments.has("output"))
            throw UsageError(fmt::format("the name of the fitted scene, {}, must end in .toml",
                                         output_.string()));
        const std::vector<std::string> objectives{"change", "power"};
        if (arguments.choice("minimize", objectives) == "power")
            sensor_options_.objective = fit::Objective::power;
        sensor_options_.noise =
            arguments.positive_number("noise", 1).value_or(sensor_options_.noise);
        picture_options_.detail =
            arguments.whole_number("detail", 4, 4096).value_or(picture_options_.detail);
        picture_options_.paths_per_cell =
            arguments.whole_number("spp", 1, 1 << 20).value_or(picture_options_.paths_per_cell);
    }

    void run() const {
        const import::SceneDocument document =
            import::open_document(arguments_.file, arguments_.texts("set"));
        check_outputs(document.read());
        const fit::Problem problem(
            document, requests_, target_ || !fits_ ? fit::Subject::picture : fit::Subject::sensors);
        if (!fits_) return write_derivatives(problem, problem.start());

        const Outcome outcome = fit_and_save(problem);
        const bool was_stopped = outcome.found.ending == fit::Ending::stopped;
        if (derivative_ && !was_stopped) write_derivatives(problem, outcome.found.values);
        if (!outcome.misses_a_target) return;
        throw std::runtime_error(fmt::format("{} that meet every target; {} has the nearest",
                                             was_stopped
                                                 ? "the time ran out before values were found"
                                                 : "no values within the bounds were found",
                                             outcome.file.string()));
    }

private:
    struct Outcome {
        fit::Fit found;
        bool misses_a_target = false;
        std::filesystem::path file;
    };

    Outcome fit_and_save(const fit::Problem& problem) const {
        const SignalWatch signals;
        Outcome outcome = target_ ? match_picture(problem) : meet_targets(problem);
        outcome.file = save(problem.document_at(outcome.found.values));
        if (SignalWatch::stopping_signal() == 0) return outcome;
        throw Interrupted(
            fmt::format("stopped; {} has the best values so far", outcome.file.string()));
    }

    void check_outputs(const model::Scene& scene) const {
        for (const std::string& warning : scene.warnings) warn(warning);
        std::vector<std::filesystem::path> outputs;
        if (fits_) check_writable(output_);
        if (fits_ && !arguments_.has("in-place")) outputs.push_back(output_);
        if (derivative_) {
            image::check_writable_picture(outputs.emplace_back(*derivative_));
            if (!scene.camera)
                throw InputError(whole_file(arguments_.file), "--derivative needs a [camera]");
            if (std::error_code absent;
                target_ && std::filesystem::equivalent(*derivative_, *target_, absent))
                throw OutputError(*derivative_, "this is the target; choose another name");
        }
        refuse_to_replace_inputs(outputs, scene);
    }

    fit::Control control() const {
        return {seed_, [](const std::string& line) { fmt::print(stderr, "{}\n", line); },
                [this] {
                    return SignalWatch::stopping_signal() != 0 ||
                           (seconds_ && seconds_since(start_) > *seconds_);
                }};
    }

    Outcome match_picture(const fit::Problem& problem) const {
        const fit::PictureFit found =
            fit::fit_picture(problem, *target_, picture_options_, control());
        print_values(problem, found);
        if (found.difference && found.noise) {
            fmt::print(
                "the picture differs from the target by {:.1f}%, and its own noise is {:.1f}%\n",
                100 * *found.difference, 100 * *found.noise);
            if (*found.difference > std::max(3 * *found.noise, 0.03)) {
                warn(
                    "the target is not matched: it is noisy, or it differs in what did not vary, "
                    "or the start was too far off");
            }
        }
        return {found};
    }

    Outcome meet_targets(const fit::Problem& problem) const {
        const fit::SensorFit found = fit::fit_sensors(problem, sensor_options_, control());
        print_values(problem, found);
        if (found.power) {
            fmt::print("{} power of these lights: {:.5g} W\n",
                       found.power->is_electrical ? "electrical" : "radiant", found.power->watts);
        }
        fmt::print("\n{}", study::summary_of(found.results));
        return {found, !found.meets_targets()};
    }

    static void print_values(const fit::Problem& problem, const fit::Fit& found) {
        std::size_t width = 0;
        for (const fit::Parameter& own : problem.parameters())
            width = std::max(width, own.name.size());
        for (std::size_t i = 0; i < problem.size(); ++i) {
            const fit::Parameter& own = problem[i];
            const double value = found.values[i];
            fmt::print("{:{}} = {:<10} started at {:g}{}\n", own.name, width, value, own.start,
                       value == own.lowest    ? ", now at its lower bound"
                       : value == own.highest ? ", now at its upper bound"
                                              : "");
        }
        std::fflush(stdout);
        for (const std::size_t i : found.idle)
            warn(fmt::format("{} has no effect on what is compared", problem[i].name));
        if (found.ending == fit::Ending::out_of_steps)
            warn("the fit had not settled by its last step; fit the result again to go on");
        if (found.ending == fit::Ending::stopped) warn("the fit was stopped before it had settled");
    }

    std::filesystem::path save(const import::SceneDocument& document) const {
        const import::SceneDocument::Text text = document.text_for(output_);
        // The only copy of the comments must not be lost.
        std::filesystem::path file =
            text.keeps_layout || !arguments_.has("in-place")
                ? output_
                : std::filesystem::path(output_).replace_extension(".fitted.toml");
        write_atomically(file, [&](std::ofstream& stream) { stream << text.bytes; });
        if (!text.keeps_layout)
            warn(
                fmt::format("--set has changed the scene so much that {} is laid out afresh, "
                            "without comments",
                            file.string()));
        report_written(file);
        return file;
    }

    void write_derivatives(const fit::Problem& problem, const fit::Values& values) const {
        const image::Picture layers = [&] {
            ProgressBar progress;
            return fit::derivative_picture(
                problem, values, picture_options_.paths_per_cell,
                {.seed = seed_, .on_progress = [&](double share) { progress.show(share); }});
        }();
        if (extension_of(*derivative_) == ".exr") {
            image::write_picture(layers, *derivative_);
        } else {
            image::write_picture(fit::derivative_sheet(layers), *derivative_);
            fmt::print(
                "tiles, row by row: {}\n",
                fmt::join(problem.parameters() | std::views::transform(&fit::Parameter::name),
                          ", "));
        }
        report_written(*derivative_);
    }

    const Arguments& arguments_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::optional<double> seconds_ = arguments_.positive_number("time", 1e9);
    std::uint64_t seed_ = arguments_.whole_number("seed", 0, ~std::uint64_t{0}).value_or(0);
    std::optional<std::string> target_ = arguments_.text("target");
    std::optional<std::string> derivative_ = arguments_.text("derivative");
    bool fits_ = !derivative_ || target_ || arguments_.has("minimize") ||
                 arguments_.has("output") || arguments_.has("in-place");
    std::filesystem::path output_ = arguments_.text("output").value_or(
        arguments_.has("in-place")
            ? arguments_.file
            : std::filesystem::path(arguments_.file).stem().string() + ".fitted.toml");
    std::vector<fit::Request> requests_;
    fit::PictureOptions picture_options_;
    fit::SensorOptions sensor_options_;
};

}  // namespace

void run_fit(Words words) {
    const std::optional<Arguments> arguments =
        parse_arguments(words, fit_options(), fit_usage, fit_examples);
    if (arguments) with_threads(*arguments, [&] { FitJob(*arguments).run(); });
}

}  // namespace balmer::cli
