#pragma once

#include <atomic>

#include "balmer/support/archive.hpp"

namespace balmer {

/// What a signal asks of a job.
enum class Call : std::uint8_t { none, save, stop };

/// How a job keeps its state between rounds. By default it does not.
struct Checkpoints {
    /// Called once, before the first round.
    std::function<void(const Transfer&)> restore;
    /// `paths` says how far the job has come.
    std::function<void(const Transfer&, std::uint64_t paths)> save;
    /// Without one it is a minute, or longer if saving would take over a hundredth of the time.
    std::optional<double> interval_seconds;
    /// Any thread may raise this. The job saves within seconds, and lowers it again if it is
    /// `save`.
    std::atomic<Call>* call = nullptr;
    /// For the end of a round. One that should take longer is given up instead.
    double longest_wait_seconds = 2;
};

}  // namespace balmer
