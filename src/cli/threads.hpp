#pragma once

#include <functional>

#include "arguments.hpp"

namespace balmer::cli {

/// Runs `work` on as many threads as `--threads` says, or as affinity and CPU quotas allow.
void with_threads(const Arguments& arguments, const std::function<void()>& work);

}  // namespace balmer::cli
