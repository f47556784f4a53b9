#pragma once

#include <cstdint>

#include "balmer/sampling/sobol.hpp"

namespace balmer {

/// A seed for each frame or part, far from the small ones that users give. Number 0 keeps `seed`.
constexpr std::uint64_t nth_seed(std::uint64_t seed, std::uint64_t n) {
    constexpr std::uint64_t odd_stride = 0x9e3779b97f4a7c15;
    return seed + odd_stride * n;
}

/// A user's seed in the 32 bits that sample keys take.
constexpr std::uint32_t short_seed(std::uint64_t seed) {
    return hash(static_cast<std::uint32_t>(seed >> 32), static_cast<std::uint32_t>(seed));
}

}  // namespace balmer
