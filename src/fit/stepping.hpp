#pragma once

#include "balmer/fit/fit.hpp"

namespace balmer::fit {

/// Unwinds a fit that is told to stop.
struct Stopped {};

inline void check_in(const Control& control) {
    if (control.should_stop && control.should_stop()) throw Stopped{};
}

/// Values on either side of the present ones, for a difference. A bound makes it one-sided.
struct Bracket {
    Values below, above;
    double width = 0;

    Bracket(const Problem& problem, const Values& values, std::size_t index, double step)
        : below(values), above(values) {
        below[index] = problem[index].clamped(values[index] - step);
        above[index] = problem[index].clamped(values[index] + step);
        width = above[index] - below[index];
    }
};

}  // namespace balmer::fit
