#include <csignal>

#include <fmt/core.h>

#include "balmer/support/files.hpp"
#include "balmer/support/progress.hpp"

#include "commands.hpp"
#include "messages.hpp"
#include "output_names.hpp"
#include "part_option.hpp"
#include "safekeeping.hpp"
#include "study_outputs.hpp"
#include "study_parts.hpp"
#include "summary.hpp"
#include "threads.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view measure_usage = R"(Usage: balmer measure SCENE [options]

Reads the light at the [[sensors]] of a scene, and prints a short table. It runs until
every point is as exact as --noise asks.
)";

constexpr std::string_view measure_examples =
    R"(  balmer measure office.toml --csv office.csv --report office.html
  balmer measure office.toml --json office.json --spectrum --groups --noise 0.002
  balmer measure office.toml --time 10 --set materials.wall.reflectance=0.7
)";

/// For starting the process and writing the outputs.
double seconds_to_keep_back(std::size_t points, std::size_t output_count, bool has_spectra) {
    return 0.08 + static_cast<double>(points * output_count) * (has_spectra ? 3e-4 : 1.5e-5);
}

/// One call of the command. Its options are checked before the scene is read.
class StudyJob {
public:
    explicit StudyJob(const Arguments& arguments) : arguments_(arguments) {
        options_.part = part_in(arguments);
        if (arguments.has("part")) {
            arguments.refuse({"csv", "json", "report"},
                             "goes with `balmer merge`, not with --part");
        } else {
            arguments.refuse({"output"}, "is for --part; results go to --csv, --json or --report");
        }
    }

    void run() {
        const model::Scene scene = load_study(arguments_);
        const StudyOutputs outputs(arguments_, scene);
        plan(scene, outputs.files().size());
        Identity identity = identity_of_scene(arguments_, scene);
        identity.add("the command or --seed", fmt::format("measure {}", options_.seed));
        if (arguments_.has("part")) return measure_part(scene, std::move(identity));

        const std::array stand_in{name_with(".study")};
        Safekeeping safekeeping(arguments_, outputs.files().empty() ? stand_in : outputs.files(),
                                std::move(identity));
        const SignalWatch signals;
        study::Outcome outcome = survey(scene, safekeeping);
        if (outcome.was_stopped) {
            if (outcome.results && SignalWatch::stopping_signal() == SIGINT)
                outputs.deliver_partial(std::move(*outcome.results));
            safekeeping.report_stop();
        }
        // Unlike a picture, the results cannot be given more samples, so long work stays on disk.
        safekeeping.keep_if_begun(arguments_.has("resume") || arguments_.has("checkpoint"));
        safekeeping.deliver([&] { outputs.deliver(outcome.results.value()); },
                            outcome.save_checkpoint, outcome.paths);
    }

private:
    std::filesystem::path name_with(const std::string& ending) const {
        return std::filesystem::path(arguments_.file).stem() += ending;
    }

    void plan(const model::Scene& scene, std::size_t output_count) {
        const std::size_t points = points_to_share(arguments_, scene, options_.part.count);
        if (!seconds_) return;
        const double reserve = seconds_to_keep_back(points, output_count, options_.wants_spectra);
        options_.deadline = seconds_after(start_, *seconds_ - reserve);
    }

    study::Outcome survey(const model::Scene& scene, Safekeeping& safekeeping) const {
        ProgressBar progress;
        study::Options options = options_;
        options.on_progress = [&](double share) { progress.show(share); };
        options.checkpoints = safekeeping.checkpoints();
        return study::survey(scene, options);
    }

    bool is_finished(const std::filesystem::path& file, const StateFile& header) const {
        if (!arguments_.has("resume") || !exists(file)) return false;
        const StateFile found = StateFile::read(file);
        const std::optional<std::string> change = header.identity.difference_from(found.identity);
        if (!change && found.notes == header.notes) return true;
        throw InputError(
            whole_file(file),
            fmt::format(
                "{} has changed since this was measured; to start afresh, leave out --resume",
                change.value_or("an option")));
    }

    void measure_part(const model::Scene& scene, Identity identity) const {
        const std::filesystem::path file = arguments_.text("output").value_or(
            name_with(fmt::format(".part-{}.study", options_.part.index + 1)));
        check_writable(file);
        refuse_to_replace_inputs({&file, 1}, scene);
        StateFile header = study_part_header(arguments_, options_, identity, file);
        if (is_finished(file, header)) return fmt::print("{} is finished\n", file.string());
        identity.add("--part", to_string(options_.part));
        Safekeeping safekeeping(arguments_, {&file, 1}, std::move(identity));
        const SignalWatch signals;
        const study::Outcome outcome = survey(scene, safekeeping);
        if (outcome.was_stopped) safekeeping.report_stop();
        header.paths = outcome.paths;
        summary::set("study", {{"paths", outcome.paths}});
        safekeeping.deliver([&] { header.write(file, outcome.readings); }, outcome.save_checkpoint,
                            outcome.paths);
        report_written(file);
    }

    const Arguments& arguments_;
    Clock::time_point start_ = Clock::now();
    std::optional<double> seconds_ = arguments_.positive_number("time", 1e9);
    study::Options options_ = study_options_in(arguments_);
};

}  // namespace

boost::program_options::options_description measure_options() {
    boost::program_options::options_description options("Options", 100);
    add_study_output_options(options);
    add_study_options(options);
    options.add_options()                                                               //
        ("time", one("SECONDS"), "stop sooner if need be, to finish within this time")  //
        ("threads", one("N"),
         "how many to use (default: all cores); the figures do not depend on it")           //
        ("part", one("I/N"), "read the Ith of N shares of the points, for `balmer merge`")  //
        ("output,o", one("FILE"), "where that part goes (default: SCENE.part-I.study)");
    add_checkpoint_options(options);
    summary::add_option(options);
    return options;
}

std::size_t points_to_share(const Arguments& arguments, const model::Scene& scene,
                            std::uint32_t part_count) {
    std::size_t points = 0;
    for (const model::Sensor& sensor : scene.study.sensors) points += sensor.points.size();
    if (points == 0)
        throw InputError(whole_file(arguments.file), "the scene has no [[sensors]] to read");
    if (points < part_count)
        throw UsageError(fmt::format("there are more parts than the study's {} points", points));
    return points;
}

void run_measure(Words words) {
    const std::optional<Arguments> arguments =
        parse_arguments(words, measure_options(), measure_usage, measure_examples);
    if (arguments) with_threads(*arguments, [&] { StudyJob(*arguments).run(); });
}

}  // namespace balmer::cli
