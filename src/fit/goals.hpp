#pragma once

#include "minimise.hpp"
#include "sensor_model.hpp"

namespace balmer::fit {

/// One of a sensor's targets.
struct Goal {
    model::SensorTarget target;
    /// Its place among the series.
    std::size_t series = 0;
    /// How far inside the limit to aim, as a share of it, so that noise does not cross it.
    double margin = 0;
};

/// A study's targets, and the series that they are about.
struct Goals {
    std::vector<Goal> list;
    std::vector<Series> series;

    /// Throws `InputError` if there are none.
    Goals(const model::Scene& scene, double noise);

    /// For each goal, how far its limit would be crossed after this change of the parameters, as a
    /// share of it: at each point, or once for a mean or a median. Margins are left out. Gradients
    /// are for changes of `scales`.
    std::vector<Constraints> excesses(const Values& change, const Values& scales) const;

    /// The sum of the goals' worst excesses, where those are above zero.
    double shortfall(const Values& change) const;

    /// By their last measurement.
    void wake_series_near_limits();

    /// Widens the margins of the goals that a measurement of all sensors shows to be missed.
    void take_more_care(const study::Results& results);
};

}  // namespace balmer::fit
