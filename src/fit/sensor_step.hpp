#pragma once

#include "goals.hpp"
#include "power.hpp"

namespace balmer::fit {

/// What is to be least: the power if that is given, and otherwise the change from the start.
class Cost {
public:
    Cost(const Problem& problem, std::optional<PowerRates> power);

    const std::optional<PowerRates>& power() const { return power_; }

    /// About 1 in size. `gradient` may be empty.
    double at(const Values& values, std::span<double> gradient = {}) const;

private:
    const Problem& problem_;
    std::optional<PowerRates> power_;
    double usual_watts_ = 1;
};

/// The values, within `reach` of the present ones, that the goals' model says are best: first by
/// how nearly they meet the goals, and then by their cost.
Values best_values(const Problem& problem, const Goals& goals, const Cost& cost,
                   const Values& present, const Values& reach);

}  // namespace balmer::fit
