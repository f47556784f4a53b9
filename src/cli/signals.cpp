#include "signals.hpp"

#include <csignal>

namespace balmer::cli {
namespace {

std::atomic<Call> signalled_call;
std::atomic<int> signalled_stop;

void take_signal(int number) {
    if (number == SIGUSR1) {
        Call none = Call::none;
        signalled_call.compare_exchange_strong(none, Call::save);
        return;
    }
    if (number == SIGINT) std::signal(SIGINT, SIG_DFL);
    signalled_stop = number;
    signalled_call = Call::stop;
}

void handle_stops(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    // nohup ignores this one, and means it.
    if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

}  // namespace

SignalWatch::SignalWatch() {
    handle_stops(take_signal);
    std::signal(SIGUSR1, take_signal);
}

SignalWatch::~SignalWatch() { handle_stops(SIG_DFL); }

std::atomic<Call>& SignalWatch::call() { return signalled_call; }

int SignalWatch::stopping_signal() { return signalled_stop; }

}  // namespace balmer::cli
