#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace balmer::test {

/// Does `work` with this many threads, even on a machine that has fewer cores.
template <class Work>
auto on_threads(int count, Work work) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
    return tbb::task_arena(count).execute(work);
}

}  // namespace balmer::test
