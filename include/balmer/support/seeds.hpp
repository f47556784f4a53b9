#pragma once

#include <cstdint>

namespace balmer {

/// A seed for each frame or part, far from the small ones that users give. Number 0 keeps `seed`.
constexpr std::uint64_t nth_seed(std::uint64_t seed, std::uint64_t n) {
    constexpr std::uint64_t odd_stride = 0x9e3779b97f4a7c15;
    return seed + odd_stride * n;
}

}  // namespace balmer
