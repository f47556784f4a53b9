#include "safekeeping.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "balmer/support/files.hpp"

#include "messages.hpp"

namespace balmer::cli {
namespace {

/// A quick look with other options must not cost a long render. Of two, the longer is kept.
void set_aside(const std::filesystem::path& checkpoint, std::uint64_t paths) {
    const std::filesystem::path older = checkpoint.string() + ".old";
    std::error_code ignored;
    if (exists(older, ignored) && StateFile::read(older).paths > paths) return;
    rename(checkpoint, older, ignored);
    warn(fmt::format(
        "the checkpoint of another job is now {0}; --resume --checkpoint {0} goes on with that job",
        older.string()));
}

}  // namespace

void add_checkpoint_options(boost::program_options::options_description& options) {
    options.add_options()                                                                //
        ("resume", "go on from the checkpoint or the finished output, if there is one")  //
        ("checkpoint", one("FILE"),
         "where to keep unfinished work (default: the first output's name and .checkpoint)")  //
        ("checkpoint-every", one("SECONDS"), "how often to keep it (default: 60)")            //
        ("scene-hash", one("HASH"),
         "refuse any other version of the scene; `balmer farm` gives this");
}

Identity identity_of_scene(const Arguments& arguments, const model::Scene& scene) {
    Identity identity;
    for (const char* option : {"set", "define"})
        identity.add(fmt::format("--{}", option),
                     fmt::format("{}", fmt::join(arguments.texts(option), "\n")));
    identity.add("--camera", arguments.text("camera").value_or(""));
    if (arguments.has("fps"))
        identity.add("--fps", fmt::format("{}", scene.animation.frames_per_second));
    std::ranges::move(Identity::of_files(scene.input_files).entries,
                      std::back_inserter(identity.entries));
    if (arguments.has("scene-hash") && arguments.text("scene-hash") != identity.fingerprint()) {
        throw InputError(
            whole_file(arguments.file),
            "the scene has changed since it was sent to the farm; call `balmer farm` again");
    }
    return identity;
}

Safekeeping::Safekeeping(const Arguments& arguments, std::span<const std::filesystem::path> outputs,
                         Identity identity)
    : file_(arguments.text("checkpoint").value_or(outputs.front().string() + ".checkpoint")),
      interval_seconds_(arguments.positive_number("checkpoint-every", 1e9)),
      state_{std::move(identity)} {
    if (arguments.has("checkpoint")) check_writable(file_);
    std::vector<std::filesystem::path> others(outputs.begin(), outputs.end());
    if (const auto spectral = arguments.text("spectral")) others.emplace_back(*spectral);
    for (const std::filesystem::path& other : others) {
        if (is_same_file(other, file_))
            throw UsageError(fmt::format(
                "--checkpoint needs a file of its own, and {} is an output", other.string()));
    }
    if (arguments.has("resume")) {
        remove_leftovers_of(file_);
        for (const std::filesystem::path& output : outputs) remove_leftovers_of(output);
    }
    if (std::error_code ignored; !exists(file_, ignored)) return;
    // Whatever is there will be replaced, so it must be a checkpoint.
    StateFile found = StateFile::read(file_);
    const std::optional<std::string> change = state_.identity.difference_from(found.identity);
    if (!arguments.has("resume") && change) {
        set_aside(file_, found.paths);
    } else if (!arguments.has("resume")) {
        paths_kept_ = found.paths;
        warn(fmt::format("starting afresh; add --resume to go on from {}", file_.string()));
    } else if (change) {
        throw InputError(whole_file(file_),
                         fmt::format("{} has changed since this checkpoint; to start afresh, leave "
                                     "out --resume",
                                     *change));
    } else {
        resumed_ = std::move(found);
    }
}

Checkpoints Safekeeping::checkpoints(std::map<std::string, std::string> notes) {
    state_.notes = std::move(notes);
    return {
        .restore =
            [this](const Transfer& transfer) {
                if (!resumed_) return;
                StateFile::load(file_, transfer);
                fmt::print(stderr, "balmer: going on from {}\n", file_.string());
            },
        .save = [this](const Transfer& transfer, std::uint64_t paths) { save(transfer, paths); },
        .interval_seconds = interval_seconds_,
        .call = &SignalWatch::call()};
}

void Safekeeping::save(const Transfer& transfer, std::uint64_t paths) {
    if (paths < paths_kept_) return;
    state_.paths = paths;
    failure_.reset();
    const auto try_to_write = [&](const std::filesystem::path& file) {
        try {
            state_.write(file, transfer);
            return true;
        } catch (const OutputError& error) {
            warn(error.what());
            failure_ = error;
            return false;
        }
    };
    if (try_to_write(file_) || !(is_last_chance_ || SignalWatch::stopping_signal() != 0)) return;
    std::error_code ignored;
    const std::filesystem::path refuge =
        std::filesystem::temp_directory_path(ignored) /
        fmt::format("balmer-{}-{}.checkpoint", state_.identity.fingerprint().substr(0, 8),
                    getpid());
    if (try_to_write(refuge)) refuge_ = refuge;
}

std::string Safekeeping::how_to_resume() const {
    if (refuge_) return fmt::format("add --resume --checkpoint {} to go on", refuge_->string());
    std::error_code ignored;
    return exists(file_, ignored) ? fmt::format("add --resume to go on from {}", file_.string())
                                  : "nothing was kept";
}

void Safekeeping::deliver(const std::function<void()>& write_outputs,
                          const std::function<void()>& save, std::uint64_t paths) {
    try {
        write_outputs();
    } catch (const std::exception&) {
        is_last_chance_ = true;
        if (save) save();
        warn(how_to_resume());
        throw;
    }
    if (stays_) return save();
    std::error_code ignored;
    if (paths >= paths_kept_) remove(file_, ignored);
}

void Safekeeping::report_stop() const {
    if (!failure_) throw Interrupted("stopped; " + how_to_resume());
    warn(how_to_resume());
    throw OutputError(*failure_);
}

}  // namespace balmer::cli
