#pragma once

#include "balmer/study/measure.hpp"

#include "stepping.hpp"

namespace balmer::fit {

/// One quantity at each point of a sensor, near the values at which it was last measured. What is
/// kept of a point is its signal, which is linear in the light wherever that can be: the quantity
/// itself for an amount, and the XYZ or the spectrum for a colour.
struct Series {
    std::size_t sensor = 0;
    std::string quantity;
    /// Point after point.
    Values signals;
    /// Their derivatives by each parameter.
    std::vector<Values> slopes;
    /// Whether it has always been so far inside its limits that costly slopes are taken as zero.
    bool is_dormant = false;

    bool is_colour() const;
    /// Whether its signal is linear in the light. Glare is not.
    bool is_linear() const;

    struct Prediction {
        Values values;
        /// Point after point, one for each parameter.
        Values gradients;
        /// Where the quantity has no meaning, its value is how far the light is from white, or
        /// zero.
        std::vector<char> is_defined;
    };
    /// `scales` are the changes that the gradients are for. An empty change needs no slopes.
    Prediction predict(const Values& change, const Values& scales) const;
};

/// Measures series and their derivatives.
class SensorModel {
public:
    SensorModel(const Problem& problem, double noise, const Control& control)
        : problem_(problem), noise_(noise), control_(control) {}

    /// Sets their signals. The results are of their sensors alone.
    study::Results measure(std::span<Series> series, const Values& values, double noise) const;

    /// Sets their slopes, given their signals. Those that hold at any values are found only once.
    void differentiate(std::span<Series> series, const Values& values) const;

private:
    using Chosen = std::vector<Series*>;

    model::Scene scene_for(const Chosen& chosen, const Values& values) const;
    study::Options options_for(const Chosen& chosen, double noise) const;
    void add_by_groups(const Chosen& chosen, const Values& values) const;
    void add_alone(const Chosen& chosen, const Values& values, std::size_t index) const;
    void add_by_replay(const Chosen& chosen, const Values& values) const;
    void add_by_difference(const Chosen& chosen, const Values& values, std::size_t index) const;

    const Problem& problem_;
    double noise_;
    const Control& control_;
};

/// As `balmer measure` takes it: as it is at time 0.
model::Scene at_time_zero(model::Scene scene);

}  // namespace balmer::fit
