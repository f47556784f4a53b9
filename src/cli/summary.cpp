#include "summary.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include "balmer/support/clock.hpp"
#include "balmer/support/files.hpp"

#include "signals.hpp"

namespace balmer::cli::summary {
namespace {

constexpr int format_version = 1;

struct Record {
    /// A signal's thread may end the summary at any time.
    std::mutex mutex;
    std::optional<std::string> destination;
    int standard_output = STDOUT_FILENO;
    Clock::time_point start = Clock::now();
    Json json;
    Json outputs_of_frame = Json::array();
};

/// Never destroyed, as that thread outlives `main`.
Record& record() {
    static Record& only = *new Record;
    return only;
}

template <class Change>
void if_asked_for(Change change) {
    const std::scoped_lock lock(record().mutex);
    if (record().destination) change(record());
}

std::optional<std::string> destination_in(Words words) {
    std::optional<std::string> name;
    std::vector<std::string> others;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "--summary" && word + 1 != words.end()) {
            name = *++word;
        } else if (word->starts_with("--summary=")) {
            name = word->substr(word->find('=') + 1);
        } else {
            others.push_back(word->starts_with("--") ? word->substr(word->find('=') + 1) : *word);
        }
    }
    if (!name || name == "-") return name;
    if (extension_of(*name) != ".json")
        throw UsageError("--summary takes a name that ends in .json, or - for standard output");
    for (const std::string& other : others) {
        if (extension_of(other) == ".json" && is_same_file(other, *name))
            throw UsageError(fmt::format("--summary needs a file of its own, not {}", other));
    }
    return name;
}

void write_out(const Record& own, const std::string& destination) {
    const std::string text = own.json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
    if (destination != "-")
        return write_atomically(destination, [&](std::ofstream& out) { out << text; });
    if (dprintf(own.standard_output, "%s", text.c_str()) < 0)
        throw OutputError("standard output", std::strerror(errno));
}

}  // namespace

void add_option(boost::program_options::options_description& options) {
    options.add_options()("summary", one("FILE.json"),
                          "write what was done, or why it failed; - is standard output");
}

void begin(std::string_view command, Words words) {
    // Lines are flushed as they come, and a reader that has gone must not cost the work.
    std::signal(SIGPIPE, SIG_IGN);
    const std::optional<std::string> destination = destination_in(words);
    if (!destination) return;
    Record& own = record();
    const std::scoped_lock lock(own.mutex);
    before_dying_of_a_signal([](int signal) { end(128 + signal, "stopped"); });
    own.json = {
        {"format", format_version},  {"version", BALMER_VERSION}, {"command", command},
        {"status", "running"},       {"exit_status", nullptr},    {"error", nullptr},
        {"warnings", Json::array()}, {"outputs", Json::array()},  {"frames", Json::array()}};
    if (destination == "-") {
        own.standard_output = dup(STDOUT_FILENO);
        dup2(STDERR_FILENO, STDOUT_FILENO);
    } else {
        // After SIGKILL, an earlier run's summary must not pass for this one's.
        write_out(own, *destination);
    }
    own.destination = destination;
}

void set(const char* key, Json value) {
    if_asked_for([&](Record& own) { own.json[key] = std::move(value); });
}

void add_warning(std::string_view message) {
    if_asked_for([&](Record& own) { own.json["warnings"].push_back(message); });
}

void add_output(const std::filesystem::path& file) {
    if_asked_for([&](Record& own) {
        own.json["outputs"].push_back(file.string());
        own.outputs_of_frame.push_back(file.string());
    });
}

Json figures_of(const image::Picture& picture) {
    return {{"width", picture.size.x},
            {"height", picture.size.y},
            {"samples", picture.samples_per_pixel}};
}

void add_frame(std::optional<int> frame, const char* status, const Json& figures) {
    if_asked_for([&](Record& own) {
        Json entry{{"frame", frame ? Json(*frame) : Json()}, {"status", status}};
        entry.update(figures);
        entry["outputs"] = std::exchange(own.outputs_of_frame, Json::array());
        own.json["frames"].push_back(std::move(entry));
    });
}

void end(int exit_status, std::string_view error) {
    if_asked_for([&](Record& own) {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        const auto seconds_of = [](timeval time) { return time.tv_sec + 1e-6 * time.tv_usec; };
        const char* const trouble = exit_status > 128 ? "stopped" : "failed";
        own.json["status"] = exit_status == 0 ? "done" : trouble;
        own.json["exit_status"] = exit_status;
        if (exit_status != 0) own.json["error"] = error;
        own.json["seconds"] = rounded(seconds_since(own.start));
        own.json["cpu_seconds"] = rounded(seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
        own.json["peak_memory_bytes"] = 1024 * usage.ru_maxrss;
        write_out(own, std::exchange(own.destination, std::nullopt).value());
    });
}

}  // namespace balmer::cli::summary
