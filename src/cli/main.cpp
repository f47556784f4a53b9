#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>

#include <fmt/core.h>

#include "balmer/support/error.hpp"
#include "balmer/support/words.hpp"

#include "commands.hpp"
#include "signals.hpp"
#include "summary.hpp"

namespace balmer::cli {
namespace {

struct Command {
    std::string_view name, summary;
    void (*run)(Words);
    bool has_summary = false;
};

constexpr std::array commands{
    Command{"render", "render a scene to EXR, PNG, PPM or BMP", run_render, true},
    Command{"measure", "read the light at a scene's sensors, in real units", run_measure, true},
    Command{"info", "show what was understood of a file, and its key figures", run_info},
    Command{"develop", "expose, denoise or relight an EXR, or show its luminance in false colour",
            run_develop},
    Command{"merge", "join the parts or regions of a render, or the parts of a study", run_merge,
            true},
    Command{"farm", "split a render or a study into tasks for Slurm or another farm manager",
            run_farm},
    Command{"fit", "adjust a scene to match a picture, or to meet its sensors' targets", run_fit},
};

enum ExitStatus { success = 0, failure = 1, wrong_call = 2, bad_input = 3, failed_output = 4 };

void print_help() {
    fmt::print(
        "Balmer is a spectral path tracer.\n\nUsage: balmer COMMAND FILE [options]\n\nCommands:\n");
    for (const Command& command : commands)
        fmt::print("  {:8} {}\n", command.name, command.summary);
    fmt::print(R"(
Scenes are Balmer's own .toml files, or glTF, OBJ, PLY, pbrt-v4, Mitsuba 3 or Radiance files.
`balmer COMMAND --help` lists a command's options, and `balmer --version` gives the version.

Exit status: 0 when every output is written, 2 for a wrong call, 3 for bad input,
4 for an output that cannot be written, 128 + n after signal n, 1 for anything else.
)");
}

void run(Words words) {
    if (words.empty()) throw UsageError("no command was given");
    if (words[0] == "help" && words.size() > 1 && words[1] != "help")
        return run(std::array<std::string, 2>{words[1], "--help"});
    if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") return print_help();
    if (words[0] == "--version") return fmt::print("balmer {}\n", BALMER_VERSION);
    std::vector<std::string> names;
    for (const Command& command : commands) {
        names.emplace_back(command.name);
        if (command.name != words[0]) continue;
        if (command.has_summary) summary::begin(command.name, words.subspan(1));
        return command.run(words.subspan(1));
    }
    throw UsageError(unknown_word("command", words[0], names));
}

struct Ending {
    int status = success;
    std::string message;
};

/// Runs `work`, and says why if it fails.
Ending ending_of(const std::function<void()>& work) {
    Ending ending;
    try {
        work();
        return ending;
    } catch (const Interrupted& stop) {
        std::fprintf(stderr, "balmer: %s\n", stop.what());
        return {128 + SignalWatch::stopping_signal(), stop.what()};
    } catch (const UsageError& error) {
        ending = {wrong_call, error.what()};
    } catch (const InputError& error) {
        ending = {bad_input, error.what()};
    } catch (const OutputError& error) {
        ending = {failed_output, error.what()};
    } catch (const std::bad_alloc&) {
        ending = {failure, "out of memory"};
    } catch (const std::exception& error) {
        ending = {failure, error.what()};
    }
    std::fprintf(stderr, "balmer: error: %s\n", ending.message.c_str());
    if (ending.status == wrong_call)
        std::fputs("Try `balmer --help`, or `balmer COMMAND --help`.\n", stderr);
    return ending;
}

}  // namespace
}  // namespace balmer::cli

int main(int count, char** arguments) {
    using namespace balmer;
    // A quota must fail a write as a full disk does, and a warning must not end a job that is
    // loading.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGUSR1, SIG_IGN);
    const cli::Ending ending = cli::ending_of([&] {
        cli::run(std::vector<std::string>(arguments + 1, arguments + count));
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw OutputError("standard output", std::strerror(errno));
    });
    const cli::Ending written =
        cli::ending_of([&] { cli::summary::end(ending.status, ending.message); });
    return ending.status != cli::success ? ending.status : written.status;
}
