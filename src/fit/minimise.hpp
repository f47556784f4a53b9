#pragma once

#include <functional>

#include "balmer/fit/problem.hpp"

namespace balmer::fit {

/// Functions that must not be above zero.
struct Constraints {
    Values values;
    /// Row by row.
    Values gradients;
};

/// A smooth problem whose variables and functions are all about 1 in size.
struct Programme {
    Values lowest, highest;
    /// Fills in its gradient too.
    std::function<double(std::span<const double>, std::span<double>)> objective;
    /// Optional. It always gives as many.
    std::function<Constraints(std::span<const double>)> constraints;
};

/// By NLopt's SLSQP. If `start` meets the constraints, so does the result.
Values minimise(const Programme& programme, const Values& start);

}  // namespace balmer::fit
