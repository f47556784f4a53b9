#pragma once

#include "balmer/model/scene.hpp"
#include "balmer/render/state_file.hpp"

#include "arguments.hpp"
#include "signals.hpp"

namespace balmer::cli {

/// `--resume`, `--checkpoint` and `--checkpoint-every`.
void add_checkpoint_options(boost::program_options::options_description& options);

/// The scene's files and the options that change it.
Identity identity_of_scene(const Arguments& arguments, const model::Scene& scene);

/// One job's checkpoint file, which lies beside its first output.
class Safekeeping {
public:
    /// With `--resume`, throws an `InputError` if there is a checkpoint of another job.
    Safekeeping(const Arguments& arguments, std::span<const std::filesystem::path> outputs,
                Identity identity);

    /// The checkpoint that the job is to go on from.
    const std::optional<StateFile>& resumed() const { return resumed_; }
    void start_afresh() { resumed_.reset(); }

    /// They refer to this object. A save that fails gives a warning, and the job goes on.
    Checkpoints checkpoints(std::map<std::string, std::string> notes = {});

    /// Makes `deliver` leave an up-to-date checkpoint, if it is asked for or one has been written.
    void keep_if_begun(bool is_asked_for) { stays_ = is_asked_for || state_.paths > 0; }

    /// Calls `write_outputs`, and then removes the checkpoint. If they fail, `save` is called
    /// first.
    void deliver(const std::function<void()>& write_outputs, const std::function<void()>& save,
                 std::uint64_t paths);

    /// Throws `Interrupted`, or an `OutputError` if the work could not be kept.
    [[noreturn]] void report_stop() const;

private:
    void save(const Transfer& transfer, std::uint64_t paths);
    std::string how_to_resume() const;

    std::filesystem::path file_;
    std::optional<double> interval_seconds_;
    StateFile state_;
    std::optional<StateFile> resumed_;
    /// Of a checkpoint of this job that was there already. One with fewer must not replace it.
    std::uint64_t paths_kept_ = 0;
    /// Where the last save went if `file_` could not be written, and why if it went nowhere.
    std::optional<std::filesystem::path> refuge_;
    std::optional<OutputError> failure_;
    bool is_last_chance_ = false, stays_ = false;
};

}  // namespace balmer::cli
