#include <fmt/core.h>

#include "commands.hpp"
#include "farm_slurm.hpp"
#include "threads.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view farm_usage = R"(Usage: balmer farm [measure] SCENE [options]

Checks a render or a study, splits it into tasks, and submits them to Slurm or prints them for
another farm manager. The same call again does only what is missing. Every machine must see this
program, the scene and the outputs under the same names.
)";

constexpr std::string_view farm_examples =
    R"(  balmer farm shot.toml -o shot.####.exr --frames 1-240 --threads 32 --sbatch partition=render
  balmer farm poster.toml -o poster.exr --spp 65536 --parts 64 --sbatch exclusive
  balmer farm measure office.toml --csv office.csv --parts 16
  balmer farm shot.toml -o shot.####.exr --frames 1-24 --print all | sh -e
)";

constexpr std::uint64_t most_farm_parts = 10'000;
constexpr std::uint64_t most_farm_pieces = 1'000'000;

boost::program_options::options_description farm_options(std::string_view command) {
    boost::program_options::options_description options("Options", 100);
    options.add_options()                                                                  //
        ("parts", one("N"), "split each frame, or the study, among N tasks (default: 1)")  //
        ("frames-per-task", one("N"), "load the scene once for N frames (default: 1)")     //
        ("folder", one("FOLDER"),
         "for parts, checkpoints and logs (default: the first output's name and .farm)")  //
        ("print", one("all|parts|merges"),
         "submit nothing, but print these commands, one a line; merges come after parts");
    add_slurm_options(options);
    return options.add(options_to_farm(command));
}

std::filesystem::path home_of(const FarmWork& work, const Arguments& arguments) {
    if (const auto folder = arguments.text("folder")) return *folder;
    std::filesystem::path first = work.products.front().outputs.front().second;
    return first += ".farm";
}

/// Leaves out the frames that are finished, or that are in Slurm's queue.
std::vector<std::optional<int>> frames_to_do(const FarmWork& work, const FarmPlan& plan,
                                             const Arguments& arguments) {
    const auto queued = Slurm::queued_frames(plan.folder().parent_path());
    std::vector<std::optional<int>> frames;
    std::size_t waiting = 0;
    for (const std::optional<int> frame : work.frames) {
        const auto found = queued.find(frame_label(frame));
        if (found != queued.end() && found->second.key != work.key) {
            throw std::runtime_error(fmt::format(
                "job {} is still making these outputs from another version of the scene "
                "or options; wait for it, or cancel it",
                found->second.job));
        }
        if (plan.is_finished(frame) || (arguments.has("skip-existing") && plan.has_outputs(frame)))
            continue;
        if (found == queued.end()) frames.push_back(frame);
        waiting += found != queued.end() ? 1 : 0;
    }
    fmt::print(stderr, "balmer: {} finished, {} in the queue, {} to do\n",
               work.frames.size() - frames.size() - waiting, waiting, frames.size());
    return frames;
}

void print_steps(std::span<const FrameGroup> groups, std::vector<Step> FrameGroup::* steps,
                 const std::string& program, const Arguments& arguments) {
    const std::string start = shell_line(Step{"cd", std::filesystem::current_path()}) + " && " +
                              shell_line({&program, 1});
    for (const FrameGroup& group : groups) {
        for (Step step : group.*steps) {
            if (const auto threads = arguments.text("threads"))
                step.insert(step.begin() + 1, "--threads=" + *threads);
            fmt::print("{} {}\n", start, shell_line(step));
        }
    }
}

void farm_out(std::string_view command, const Arguments& arguments) {
    const std::array<std::string, 3> stages{"all", "parts", "merges"};
    const std::optional<std::string> print = arguments.choice("print", stages);
    if (print) arguments.refuse({"sbatch", "sbatch-merge", "retries"}, "does not go with --print");
    arguments.refuse({"resume"},
                     "is not needed: tasks resume by themselves, and a changed job starts afresh");
    Slurm slurm(arguments);
    const std::uint64_t parts = arguments.whole_number("parts", 1, most_farm_parts).value_or(1);
    const std::size_t per_task = arguments.whole_number("frames-per-task", 1, 10'000).value_or(1);
    const FarmWork work = check_work(command, arguments, parts);
    if (work.frames.size() * parts > most_farm_pieces)
        throw UsageError(fmt::format("frames times --parts is limited to {}", most_farm_pieces));

    const FarmPlan plan(work, home_of(work, arguments));
    const std::vector<std::optional<int>> frames = frames_to_do(work, plan, arguments);
    if (frames.empty()) return;
    std::vector<FrameGroup> groups;
    for (std::size_t first = 0; first < frames.size(); first += per_task) {
        groups.push_back(plan.steps_for(
            std::span(frames).subspan(first, std::min(per_task, frames.size() - first))));
    }
    std::error_code error;
    create_directories(plan.folder(), error);
    if (error) throw OutputError(plan.folder(), error.message());

    const std::string program = std::filesystem::read_symlink("/proc/self/exe");
    if (!print) {
        slurm.submit(groups, parts > 1, plan.folder(), program);
        return fmt::print("logs go to {}\n", (plan.folder() / "logs").string());
    }
    if (print != "merges") print_steps(groups, &FrameGroup::parts, program, arguments);
    if (print != "parts") print_steps(groups, &FrameGroup::merges, program, arguments);
}

}  // namespace

void run_farm(Words words) {
    const bool names_command = !words.empty() && (words[0] == "render" || words[0] == "measure");
    const std::string command = names_command ? words[0] : "render";
    const std::optional<Arguments> arguments = parse_arguments(
        words.subspan(names_command ? 1 : 0), farm_options(command), farm_usage, farm_examples);
    if (arguments) with_threads(*arguments, [&] { farm_out(command, *arguments); });
}

}  // namespace balmer::cli
