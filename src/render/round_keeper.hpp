#pragma once

#include <cstdio>
#include <memory>

#include "balmer/render/checkpoints.hpp"
#include "balmer/support/clock.hpp"

namespace balmer {

/// Lets a round be given up part of the way through.
struct Alarm {
    struct Rang {};

    const std::atomic<Call>* call = nullptr;
    Call least = Call::save;

    void check() const {
        if (call != nullptr && call->load(std::memory_order_relaxed) >= least) throw Rang();
    }
};

/// Runs a job's rounds, and saves its state between them. A call that comes in a short round waits
/// for its end. A long round is given up, and the state goes back to a copy from before it.
class RoundKeeper {
public:
    /// Restores the state. `paths` is a part of it, and is zero until a round has ended.
    RoundKeeper(const Checkpoints& checkpoints, Transfer transfer, const std::uint64_t& paths);

    /// Returns false if the job must stop instead. If that cut its first round, the state is only
    /// fit to be looked at.
    bool run(double expected_seconds, const std::function<void(Alarm)>& round);

    void save();

private:
    Call take_call() const;
    Alarm alarm_for(double expected_seconds);
    bool copy_state();
    void roll_back();

    const Checkpoints& checkpoints_;
    Transfer transfer_;
    const std::uint64_t& paths_;
    Clock::time_point last_saved_ = Clock::now();
    Clock::time_point last_copied_;
    std::uint64_t paths_saved_ = 0;
    double saving_seconds_ = 0, copying_seconds_ = 0;
    /// A file with no name, since in memory it would double what a large frame needs.
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy_{nullptr, std::fclose};
};

}  // namespace balmer
