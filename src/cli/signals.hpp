#pragma once

#include <stdexcept>

#include "balmer/render/checkpoints.hpp"

namespace balmer::cli {

/// A signal stopped the command, after it had kept what it could.
struct Interrupted : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// While one exists, SIGUSR1 calls for a checkpoint, and SIGINT, SIGTERM and SIGHUP for a stop. A
/// second Ctrl-C ends the program at once.
class SignalWatch {
public:
    SignalWatch();
    SignalWatch(const SignalWatch&) = delete;
    SignalWatch& operator=(const SignalWatch&) = delete;
    ~SignalWatch();

    static std::atomic<Call>& call();
    /// The signal that called for a stop, or 0.
    static int stopping_signal();
};

/// From now on, a signal that no `SignalWatch` takes has `last_words` called, on a thread of its
/// own, before it ends the program.
void before_dying_of_a_signal(void (*last_words)(int signal));

}  // namespace balmer::cli
