#include "farm_slurm.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "balmer/support/files.hpp"

#include "farm_script.hpp"

namespace balmer::cli {
namespace {

/// A line for each frame of each job: the job's id, its key and the frame.
constexpr const char* ledger_name = "submitted.txt";

/// Runs one of Slurm's programs, with no shell. Its errors go to our stderr.
std::string answer_of(Step words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error(std::strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string answer;
    std::array<char, 4096> block{};
    for (ssize_t size = 0; (size = read(ends[0], block.data(), block.size())) > 0;)
        answer.append(block.data(), size);
    close(ends[0]);
    if (error != 0) {
        throw std::runtime_error(fmt::format("cannot run {}: {}; without Slurm, use --print all",
                                             words[0], std::strerror(error)));
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (status == 0) return answer;
    throw std::runtime_error(
        fmt::format("{} failed; the same call will submit what is still missing", words[0]));
}

/// A cluster that has turned arrays off gets one job for each task.
std::size_t largest_array() {
    const std::string settings = answer_of({"scontrol", "show", "config"});
    std::size_t size = 1'000'000;
    for (const char* name : {"MaxArraySize", "max_array_tasks"}) {
        const std::size_t digits = settings.find_first_of("0123456789", settings.find(name));
        if (digits != std::string::npos) size = std::min(size, std::stoul(settings.substr(digits)));
    }
    return std::max<std::size_t>(size, 1);
}

/// sbatch expands `%` in a log's name, unless there is a backslash; then it expands nothing.
std::string log_pattern(const std::filesystem::path& folder, const std::string& name,
                        bool is_array) {
    const std::string path = absolute(folder);
    const char special = !path.contains('\\') ? '%' : '\\';
    std::string pattern;
    for (const char letter : path) pattern.append(letter == special ? 2 : 1, letter);
    const char* const job = is_array ? ".%A_%a" : ".%j";
    return fmt::format("{}/logs/{}{}.log", pattern, name, special == '%' ? job : "");
}

Step sbatch_options_in(const Arguments& arguments, const std::string& option) {
    Step words;
    for (const std::string& text : arguments.texts(option)) {
        const std::string word = text.starts_with("--") ? text : "--" + text;
        const std::string name = word.substr(2, word.find('=') - 2);
        if (name.size() < 2 || name.starts_with('-') || name.contains(' ')) {
            throw UsageError(fmt::format(
                "--{} takes one long option, such as partition=render, not \"{}\"", option, text));
        }
        for (const char* own : {"array", "chdir", "clusters", "test-only", "wait", "wrap"}) {
            if (name == own) throw UsageError(fmt::format("--{} cannot set {}", option, name));
        }
        words.push_back(word);
    }
    return words;
}

}  // namespace

void add_slurm_options(boost::program_options::options_description& options) {
    options.add_options()  //
        ("sbatch", many("NAME=VALUE"),
         "an option for sbatch, such as partition=render, time=2:00:00, mem=8G or exclusive; may "
         "be repeated")                                                                  //
        ("sbatch-merge", many("NAME=VALUE"), "the same, for the jobs that merge parts")  //
        ("retries", one("N"), "how often a killed task is started again (default: 5)");
}

std::string frame_label(std::optional<int> frame) {
    return frame ? fmt::format("frame{}", *frame) : "whole";
}

Slurm::Slurm(const Arguments& arguments)
    : options_(sbatch_options_in(arguments, "sbatch")),
      merge_options_(sbatch_options_in(arguments, "sbatch-merge")),
      retries_(arguments.whole_number("retries", 0, 1000).value_or(5)) {
    if (const auto threads = arguments.text("threads"))
        options_.insert(options_.begin(), "--cpus-per-task=" + *threads);
}

std::map<std::string, Slurm::Queued> Slurm::queued_frames(const std::filesystem::path& home) {
    std::ifstream ledger(home / ledger_name);
    if (!ledger) return {};
    std::istringstream answer(answer_of({"squeue", "--me", "--noheader", "--format=%F"}));
    const std::set<std::string> jobs(std::istream_iterator<std::string>(answer), {});
    std::map<std::string, Queued> frames;
    for (std::string job, key, frame; ledger >> job >> key >> frame;) {
        if (jobs.contains(job)) frames[frame] = {job, key};
    }
    return frames;
}

std::vector<std::string> Slurm::submit_tasks(std::span<const Task> tasks,
                                             std::span<const FrameGroup> groups,
                                             const std::string& kind, const Step& options) const {
    const std::string name = frame_label(groups.front().frames.front()) + "." + kind;
    const std::filesystem::path list = absolute(folder_) / "tasks" / name;
    write_atomically(list, [&](std::ofstream& out) {
        for (const Task& task : tasks) {
            for (const Step& step : task) out << "run " << shell_line(step) << "; ";
            out << '\n';
        }
    });
    std::vector<std::string> jobs;
    for (std::size_t first = 0; first < tasks.size(); first += array_size_) {
        const std::size_t count = std::min(array_size_, tasks.size() - first);
        Step call{"sbatch",
                  "--parsable",
                  "--nodes=1",
                  "--ntasks=1",
                  "--requeue",
                  "--open-mode=append",
                  "--job-name=balmer-" + folder_.filename().string(),
                  "--output=" + log_pattern(folder_, name, count > 1)};
        if (count > 1) call.push_back(fmt::format("--array=0-{}", count - 1));
        call.append_range(options_);
        call.append_range(options);
        call.insert(call.end(), {"--", absolute(folder_) / "task.sh", program_, list,
                                 std::to_string(first + 1), std::to_string(retries_)});
        const std::string answer = answer_of(call);
        const std::string& job = jobs.emplace_back(answer.substr(0, answer.find_first_of(";\n")));
        if (!parse_whole_number(job)) throw std::runtime_error("sbatch gave no job id: " + answer);

        std::ofstream ledger(folder_.parent_path() / ledger_name, std::ios::app);
        for (const FrameGroup& group : groups) {
            for (const std::optional<int> frame : group.frames)
                ledger << job << ' ' << folder_.filename().string() << ' ' << frame_label(frame)
                       << '\n';
        }
        if (!ledger.flush()) throw OutputError(folder_.parent_path() / ledger_name, "it is full");
        fmt::print("job {}: {} x {}\n", job, count, name);
    }
    return jobs;
}

void Slurm::submit(std::span<const FrameGroup> groups, bool has_parts,
                   const std::filesystem::path& folder, const std::string& program) {
    array_size_ = largest_array();
    folder_ = folder;
    program_ = program;
    for (const char* name : {"tasks", "logs"}) create_directories(folder / name);
    write_atomically(folder / "task.sh", [](std::ofstream& out) { out << farm_task_script; });
    // A frame in one part is finished by the task that renders it.
    for (std::size_t first = 0; !has_parts && first < groups.size(); first += array_size_) {
        const auto batch = groups.subspan(first, std::min(array_size_, groups.size() - first));
        std::vector<Task> tasks;
        for (const FrameGroup& group : batch) {
            Task& task = tasks.emplace_back(group.parts);
            task.append_range(group.merges);
        }
        submit_tasks(tasks, batch, "render", {});
    }
    if (!has_parts) return;
    for (const FrameGroup& group : groups) {
        std::vector<Task> tasks;
        tasks.reserve(group.parts.size());
        for (const Step& part : group.parts) tasks.push_back({part});
        const std::vector<std::string> jobs = submit_tasks(tasks, {&group, 1}, "parts", {});
        // However its parts end: the merge names one that is missing, and so never waits for ever.
        Step options = merge_options_;
        if (!jobs.empty())
            options.push_back(fmt::format("--dependency=afterany:{}", fmt::join(jobs, ":")));
        submit_tasks({&group.merges, 1}, {&group, 1}, "merge", options);
    }
}

}  // namespace balmer::cli
