#pragma once

#include <algorithm>
#include <cstdint>

namespace balmer {

/// One of several shares of a job, which are joined afterwards.
struct Part {
    /// From 0, though users count from 1.
    std::uint32_t index = 0;
    std::uint32_t count = 1;

    std::uint64_t share_of(std::uint64_t total) const {
        return total / count + (index < total % count ? 1 : 0);
    }

    /// Where the part's `own`th item lies in a sequence of which each `lap` items are shared out in
    /// turn. So the parts together take the start of one Sobol sequence, as one render does.
    std::uint64_t place_of(std::uint64_t own, std::uint64_t lap) const {
        if (count == 1) return own;
        const std::uint64_t start =
            lap / count * index + std::min<std::uint64_t>(index, lap % count);
        return own / share_of(lap) * lap + start + own % share_of(lap);
    }
};

}  // namespace balmer
