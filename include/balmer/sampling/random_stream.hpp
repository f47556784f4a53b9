#pragma once

#include "balmer/sampling/sobol.hpp"

namespace balmer {

/// Independent numbers, for a loop that cannot know how many it will need.
class RandomStream {
public:
    RandomStream(SampleKey key, std::uint32_t purpose)
        : seed_(hash(key.seed ^ key.reversed_index, purpose)) {}

    float next() { return unit_float(hash(seed_, count_++)); }

private:
    std::uint32_t seed_;
    std::uint32_t count_ = 0;
};

}  // namespace balmer
