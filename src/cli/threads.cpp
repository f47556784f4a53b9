#include "threads.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "balmer/support/cpu_quota.hpp"

#include "summary.hpp"

namespace balmer::cli {

void with_threads(const Arguments& arguments, const std::function<void()>& work) {
    // oneTBB heeds the affinity mask, but not a container's quota.
    const int cores = tbb::this_task_arena::max_concurrency();
    const auto threads =
        static_cast<int>(arguments.whole_number("threads", 1, 4096)
                             .value_or(std::min(cores, cpu_quota().value_or(cores))));
    summary::set("threads", threads);
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

}  // namespace balmer::cli
