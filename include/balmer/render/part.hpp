#pragma once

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

    /// Where the part's `own`th item lies in a sequence that is dealt to the parts in runs. So the
    /// parts together take the start of one Sobol sequence, and are as well spread as one render.
    std::uint64_t place_of(std::uint64_t own, std::uint64_t run_length) const {
        return count == 1 ? own
                          : (own / run_length * count + index) * run_length + own % run_length;
    }
};

}  // namespace balmer
