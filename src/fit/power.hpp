#pragma once

#include "balmer/fit/problem.hpp"

namespace balmer::fit {

/// The power of the lights whose strengths vary. It is electrical if they are all dimmed luminaires
/// that state theirs, and otherwise radiant.
struct PowerRates {
    /// Watts for a unit of each parameter.
    Values watts;
    bool is_electrical = false;

    /// Throws `InputError` if no strength varies, or if one is not a flux.
    explicit PowerRates(const Problem& problem);

    double at(const Values& values) const;
};

}  // namespace balmer::fit
