#pragma once

#include "farm_work.hpp"
#include "receipt.hpp"

namespace balmer::cli {

/// A call of the program, less its name.
using Step = std::vector<std::string>;

/// What is left to do for the frames that share their tasks.
struct FrameGroup {
    std::vector<std::optional<int>> frames;
    /// Parts may run at once, and so may merges when all the parts are done.
    std::vector<Step> parts, merges;
};

/// Where a job keeps its parts, checkpoints and receipts, and what they leave to be done.
class FarmPlan {
public:
    /// `home` holds a folder for each version of the job.
    FarmPlan(const FarmWork& work, const std::filesystem::path& home);

    const std::filesystem::path& folder() const { return folder_; }

    bool is_finished(std::optional<int> frame) const;
    bool has_outputs(std::optional<int> frame) const;

    /// Only the parts that are missing are rendered.
    FrameGroup steps_for(std::span<const std::optional<int>> frames) const;

private:
    std::filesystem::path part_file(const Product& product, std::uint32_t index) const;
    Receipt receipt_of(const Product& product, std::optional<int> frame) const;
    Step part_step(std::uint32_t index, std::span<const std::optional<int>> frames) const;
    Step merge_step(const Product& product, std::optional<int> frame) const;

    const FarmWork& work_;
    std::filesystem::path folder_;
    /// What the names of a frame's files start with.
    std::string prefix_;
};

/// One line for a POSIX shell, which gives back exactly these words.
std::string shell_line(std::span<const std::string> words);

}  // namespace balmer::cli
