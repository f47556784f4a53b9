#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "balmer/render/checkpoints.hpp"

namespace balmer::preview {

/// What a job has of the thread that runs it.
template <class Result>
struct Post {
    const std::atomic<Call>& call;
    std::function<void(Result)> send;

    bool is_stopped() const { return call == Call::stop; }
};

/// A thread that runs the latest job that it was given. Only its end waits for a job to stop.
template <class Result>
class Worker {
public:
    using Job = std::function<void(const Post<Result>&)>;

    Worker() = default;
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { stop(); }

    /// Nothing more is heard of the job before it.
    void start(Job job) {
        const std::scoped_lock lock(mutex_);
        call_ = Call::stop;
        next_ = std::move(job);
        result_.reset();
        has_job_.notify_one();
    }

    void stop() { start({}); }

    /// The last that was sent, once. Throws what the job threw.
    std::optional<Result> take() {
        const std::scoped_lock lock(mutex_);
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
        return std::exchange(result_, std::nullopt);
    }

private:
    Job wait_for_job(const std::stop_token& end) {
        std::unique_lock lock(mutex_);
        if (has_job_.wait(lock, end, [&] { return next_ != nullptr; })) call_ = Call::none;
        return std::exchange(next_, nullptr);
    }

    void work(const std::stop_token& end) {
        const Post<Result> post{call_, [this](Result result) {
                                    const std::scoped_lock lock(mutex_);
                                    if (call_ != Call::stop) result_ = std::move(result);
                                }};
        while (const Job job = wait_for_job(end)) {
            try {
                job(post);
            } catch (...) {
                const std::scoped_lock lock(mutex_);
                failure_ = std::current_exception();
            }
        }
    }

    std::mutex mutex_;
    std::condition_variable_any has_job_;
    std::atomic<Call> call_ = Call::none;
    Job next_;
    std::optional<Result> result_;
    std::exception_ptr failure_;
    std::jthread thread_{[this](const std::stop_token& end) { work(end); }};
};

}  // namespace balmer::preview
