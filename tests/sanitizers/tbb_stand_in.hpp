#pragma once

// The part of oneTBB that Balmer uses, over plain threads, for ThreadSanitizer. That cannot see how
// Debian's oneTBB hands work over, and would report every loop.
//
// Each loop starts its own threads and deals its iterations to them in turn. Nothing orders those
// threads, so a race between neighbouring iterations is reported however they happen to be timed.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

namespace tbb {
namespace stand_in {

/// Odd, so that pixels one above another usually go to different threads as well.
inline constexpr int usual_threads = 3;

inline std::atomic<std::size_t> thread_limit = usual_threads;
inline thread_local int arena_size = usual_threads;
/// Which of its loop's threads this is.
inline thread_local std::size_t thread_number = 0;

/// Gives a variable another value until the end of the scope.
template <class Variable, class Value>
class Override {
public:
    Override(Variable& variable, Value value) : variable_(variable), usual_(variable) {
        variable_ = value;
    }
    Override(const Override&) = delete;
    Override& operator=(const Override&) = delete;
    ~Override() { variable_ = usual_; }

private:
    Variable& variable_;
    Value usual_;
};

template <class Body>
void deal(std::size_t count, const Body& body) {
    const std::size_t threads =
        std::min<std::size_t>({count, static_cast<std::size_t>(arena_size), thread_limit.load()});
    std::exception_ptr failure;
    // Relaxed, since any stronger order would hide races.
    std::atomic_flag has_failed;
    const auto run = [&](std::size_t first) {
        try {
            for (std::size_t i = first; i < count && !has_failed.test(std::memory_order_relaxed);
                 i += threads)
                body(i);
        } catch (...) {
            if (!has_failed.test_and_set(std::memory_order_relaxed))
                failure = std::current_exception();
        }
    };
    std::vector<std::jthread> others;
    for (std::size_t number = 1; number < threads; ++number) {
        others.emplace_back([&run, number, size = arena_size] {
            arena_size = size;
            thread_number = number;
            run(number);
        });
    }
    run(0);
    others.clear();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace stand_in

struct simple_partitioner {};

template <class Index>
class blocked_range {
public:
    blocked_range(Index begin, Index end, std::size_t grain = 1)
        : begin_(begin), end_(end), grain_(grain) {}

    Index begin() const { return begin_; }
    Index end() const { return end_; }
    std::size_t size() const { return end_ - begin_; }
    std::size_t grainsize() const { return grain_; }

private:
    Index begin_, end_;
    std::size_t grain_;
};

template <class Index, class Body>
void parallel_for(Index first, Index last, Index step, const Body& body) {
    if (first >= last) return;
    stand_in::deal((last - first - 1) / step + 1,
                   [&](std::size_t i) { body(static_cast<Index>(first + i * step)); });
}

template <class Index, class Body>
void parallel_for(Index first, Index last, const Body& body, simple_partitioner /*unused*/ = {}) {
    parallel_for(first, last, Index{1}, body);
}

template <class Index, class Body>
void parallel_for(const blocked_range<Index>& range, const Body& body) {
    const auto step = static_cast<Index>(std::max(range.grainsize(), range.size() / 16));
    parallel_for(range.begin(), range.end(), step, [&](Index first) {
        body(blocked_range<Index>(first, std::min(first + step, range.end())));
    });
}

template <class Range, class Less>
void parallel_sort(Range& range, const Less& less) {
    const auto middle = range.begin() + range.size() / 2;
    stand_in::deal(2, [&](std::size_t half) {
        std::sort(half == 0 ? range.begin() : middle, half == 0 ? middle : range.end(), less);
    });
    std::inplace_merge(range.begin(), middle, range.end(), less);
}

/// Nested loops would share these, and be reported as a race.
template <class T>
class enumerable_thread_specific {
public:
    explicit enumerable_thread_specific(const T& first) : copies_(stand_in::arena_size, first) {}

    T& local() { return copies_.at(stand_in::thread_number); }
    auto begin() const { return copies_.begin(); }
    auto end() const { return copies_.end(); }

private:
    std::vector<T> copies_;
};

class task_arena {
public:
    explicit task_arena(int size) : size_(size) {}

    template <class Work>
    decltype(auto) execute(Work&& work) const {
        const stand_in::Override entered(stand_in::arena_size, size_);
        return std::forward<Work>(work)();
    }

private:
    int size_;
};

namespace this_task_arena {
inline int max_concurrency() { return stand_in::arena_size; }
}  // namespace this_task_arena

class global_control {
public:
    enum parameter { max_allowed_parallelism };

    global_control(parameter /*unused*/, std::size_t value)
        : limit_(stand_in::thread_limit, value) {}

    static std::size_t active_value(parameter /*unused*/) { return stand_in::thread_limit; }

private:
    stand_in::Override<std::atomic<std::size_t>, std::size_t> limit_;
};

}  // namespace tbb
