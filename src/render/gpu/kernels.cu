// Clang compiles this for the GPU. Unlike nvcc, it can take the core's functions as they are
// written, in C++23 and with no annotation on each.

namespace std {
/// Core variants always hold a value, and a kernel cannot throw.
__device__ inline void __throw_bad_variant_access(unsigned) { __builtin_unreachable(); }
}  // namespace std

// The standard headers come first, since they must not be made the GPU's wholesale.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>
// Otherwise a visit would be a call, with its arguments in memory.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#include <variant>
#pragma clang attribute pop

#define BALMER_KERNEL(name, registers, function)                                   \
    extern "C" __global__ __launch_bounds__(                                       \
        balmer::gpu::threads_per_block,                                            \
        65536 / balmer::gpu::threads_per_block /                                   \
            registers) void name(const __grid_constant__ balmer::gpu::Job job) {   \
        using namespace balmer::gpu;                                               \
        const std::uint32_t thread = blockIdx.x * threads_per_block + threadIdx.x; \
        if (thread < job.thread_count) function(job, thread);                      \
    }

#pragma clang force_cuda_host_device begin
// What has one caller is then inlined, however long it is.
#pragma clang attribute push(__attribute__((internal_linkage)), apply_to = function)
#include "camera_walker.hpp"
#include "light_walker.hpp"
#include "photon_sorting.hpp"
#include "stages.hpp"
#pragma clang attribute pop
#pragma clang force_cuda_host_device end

#include "kernels.hpp"

extern "C" {
__device__ auto kernel_sizes = balmer::gpu::shared_sizes;
}
