#include "signals.hpp"

#include <csignal>
#include <thread>

#include <semaphore.h>

namespace balmer::cli {
namespace {

std::atomic<Call> signalled_call;
std::atomic<int> signalled_stop;
int open_watches = 0;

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

void (*unwatched_handler)(int) = SIG_DFL;
sem_t unwatched_signal_came;

void take_unwatched_signal(int number) {
    std::signal(number, SIG_DFL);
    signalled_stop = number;
    sem_post(&unwatched_signal_came);
}

void handle_stops(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    // nohup ignores this one, and means it.
    if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

}  // namespace

SignalWatch::SignalWatch() {
    if (open_watches++ > 0) return;
    handle_stops(take_signal);
    std::signal(SIGUSR1, take_signal);
}

SignalWatch::~SignalWatch() {
    if (--open_watches == 0) handle_stops(unwatched_handler);
}

std::atomic<Call>& SignalWatch::call() { return signalled_call; }

int SignalWatch::stopping_signal() { return signalled_stop; }

void before_dying_of_a_signal(void (*last_words)(int)) {
    sem_init(&unwatched_signal_came, 0, 0);
    std::thread([last_words] {
        while (sem_wait(&unwatched_signal_came) != 0) {
        }
        const int number = signalled_stop;
        try {
            last_words(number);
        } catch (const std::exception& error) {
            std::fprintf(stderr, "balmer: error: %s\n", error.what());
        }
        std::signal(number, SIG_DFL);
        std::raise(number);
    }).detach();
    handle_stops(unwatched_handler = take_unwatched_signal);
}

}  // namespace balmer::cli
