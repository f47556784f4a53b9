#pragma once

#include <map>

#include "farm_plan.hpp"

namespace balmer::cli {

void add_slurm_options(boost::program_options::options_description& options);

/// Submits a job's steps with sbatch, and keeps a list of what it has submitted.
class Slurm {
public:
    /// Checks the options, and does nothing else.
    explicit Slurm(const Arguments& arguments);

    struct Queued {
        std::string job, key;
    };
    /// The frames, as `frame_label` names them, that jobs from `home` are still at work on.
    static std::map<std::string, Queued> queued_frames(const std::filesystem::path& home);

    /// `folder` is the plan's, and `program` the one that tasks are to run.
    void submit(std::span<const FrameGroup> groups, bool has_parts,
                const std::filesystem::path& folder, const std::string& program);

private:
    using Task = std::vector<Step>;

    /// As one array or several. Gives their job ids.
    std::vector<std::string> submit_tasks(std::span<const Task> tasks,
                                          std::span<const FrameGroup> groups,
                                          const std::string& kind, const Step& options) const;

    Step options_, merge_options_;
    std::uint64_t retries_;
    std::filesystem::path folder_;
    std::string program_;
    std::size_t array_size_ = 1;
};

std::string frame_label(std::optional<int> frame);

}  // namespace balmer::cli
