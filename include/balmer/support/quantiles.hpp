#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace balmer {

/// The value that `share` of them lie below. There must be some, and `share` is below 1.
template <class Number>
Number quantile(std::vector<Number> values, double share) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(values.size() * share);
    std::ranges::nth_element(values, place);
    return *place;
}

/// The sum of all but the `left_out` largest.
template <class Number>
double trimmed_sum(std::vector<Number> values, std::size_t left_out) {
    const auto end = values.end() - static_cast<std::ptrdiff_t>(left_out);
    std::ranges::nth_element(values, end);
    return std::accumulate(values.begin(), end, 0.0);
}

}  // namespace balmer
