// Measures, moves to the best values of a model that is linear in the light, and measures again.

#include <fmt/core.h>

#include "sensor_step.hpp"

namespace balmer::fit {
namespace {

bool all_pass(const study::Results& results) {
    return std::ranges::all_of(results.sensors, [](const study::SensorResults& sensor) {
        return std::ranges::all_of(sensor.verdicts, &study::Verdict::passes);
    });
}

/// How good some values are.
struct Standing {
    double shortfall = 0, cost = 0;

    auto operator<=>(const Standing&) const = default;

    bool is_worth_leaving_for(const Standing& other) const {
        if (shortfall > 0) return other.shortfall < shortfall * 0.99 - 1e-4 || other.shortfall == 0;
        return other.cost < cost * 0.997 - 1e-5;
    }
};

class SensorFitter {
public:
    SensorFitter(const Problem& problem, const SensorOptions& options, const Control& control)
        : problem_(problem),
          options_(options),
          control_(control),
          goals_(problem.scene_at(problem.start()), options.noise),
          cost_(problem, options.objective == Objective::power ? std::optional(PowerRates(problem))
                                                               : std::nullopt),
          model_(problem, options.noise, control),
          is_linear_(std::ranges::all_of(goals_.series, &Series::is_linear) &&
                     problem.has_only_strengths()),
          radii_(problem.size(), 0.25),
          last_move_(problem.size()) {
        // Until it has overshot. A lamp that is nearly off could otherwise hardly grow.
        for (const std::size_t i : problem.with_role(Role::strength)) radii_[i] = HUGE_VAL;
    }

    SensorFit run() && {
        try {
            fit_.ending = search();
        } catch (const Stopped&) {
            fit_.ending = Ending::stopped;
        }
        if (fit_.ending == Ending::out_of_steps) confirm(fit_.values);
        if (const auto& power = cost_.power())
            fit_.power = {power->at(fit_.values), power->is_electrical};
        return std::move(fit_);
    }

private:
    Ending search() {
        constexpr int most_steps = 40, most_failed_checks = 5;
        Values values = problem_.start();
        // Darkness has no colour and no uniformity to improve on.
        const auto is_dark = [&](std::size_t i) { return values[i] == 0; };
        if (std::ranges::all_of(problem_.with_role(Role::strength), is_dark))
            values = problem_.lit(values);
        for (int step = 0, failed_checks = 0; step < most_steps; ++step) {
            const Standing now = take_stock(values, step);
            Values next = propose(values);
            if (!now.is_worth_leaving_for(forecast(values, next))) {
                const Values chosen = now.shortfall > 0 ? fit_.values : values;
                check_in(control_);
                if (confirm(chosen) || best_.shortfall > 0 || ++failed_checks == most_failed_checks)
                    return Ending::settled;
                goals_.take_more_care(fit_.results);
                best_.cost = HUGE_VAL;
                next = propose(values);
            }
            adapt_radii(values, next);
            values = std::move(next);
            check_in(control_);
        }
        return Ending::out_of_steps;
    }

    /// Measures at these values, and keeps them if they are the best so far.
    Standing take_stock(const Values& values, int step) {
        study::Results results =
            model_.measure(goals_.series, values, is_near_ ? options_.noise / 2 : options_.noise);
        const Standing now{goals_.shortfall({}), cost_.at(values)};
        if (now < best_) {
            best_ = now;
            fit_.values = values;
            fit_.results = std::move(results);
        }
        report(values, step, now);
        goals_.wake_series_near_limits();
        model_.differentiate(goals_.series, values);
        fit_.idle.clear();
        for (std::size_t i = 0; i < values.size(); ++i) {
            const auto is_flat = [&](const Series& series) {
                return !series.is_dormant &&
                       std::ranges::all_of(series.slopes[i], [](double own) { return own == 0; });
            };
            if (std::ranges::all_of(goals_.series, is_flat)) fit_.idle.push_back(i);
        }
        return now;
    }

    Values propose(const Values& values) {
        const bool has_linear_signals = std::ranges::all_of(
            goals_.series, [](const Series& own) { return own.is_linear() || own.is_dormant; });
        for (int attempt = 0;; ++attempt) {
            Values reach;
            for (std::size_t i = 0; i < values.size(); ++i) {
                const bool is_free = has_linear_signals && problem_[i].role == Role::strength;
                reach.push_back(is_free ? HUGE_VAL : radii_[i] * problem_[i].scale_at(values[i]));
            }
            Values next = problem_.rounded(best_values(problem_, goals_, cost_, values, reach));
            try {
                if (!is_linear_) problem_.scene_at(next);
                return next;
            } catch (const InputError&) {
                // Each value is within its bounds, but together they make no scene.
                if (attempt == 8) return values;
                for (double& radius : radii_) radius /= 2;
            }
        }
    }

    Standing forecast(const Values& values, const Values& next) const {
        Values change(values.size());
        std::ranges::transform(next, values, change.begin(), std::minus{});
        return {goals_.shortfall(change), cost_.at(next)};
    }

    /// A parameter that turns back has overshot.
    void adapt_radii(const Values& values, const Values& next) {
        is_near_ = true;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double move = next[i] - values[i];
            const double share = std::abs(move) / problem_[i].scale_at(values[i]);
            if (move * last_move_[i] < 0) {
                radii_[i] = std::min(std::max(share, radii_[i] / 2) / 2, 0.5);
            } else if (move * last_move_[i] > 0 && share > 0.9 * radii_[i]) {
                radii_[i] = std::min(1.3 * radii_[i], 0.5);
            }
            last_move_[i] = move;
            is_near_ &= is_linear_ || share < 0.05;
        }
    }

    /// Measures the scene as it will be written.
    bool confirm(const Values& values) {
        fit_.results = study::measure(at_time_zero(problem_.document_at(values).read()),
                                      {.noise = options_.noise, .seed = control_.seed});
        fit_.values = values;
        return all_pass(fit_.results);
    }

    void report(const Values& values, int step, const Standing& now) const {
        if (!control_.on_step) return;
        const auto& power = cost_.power();
        control_.on_step(fmt::format("step {:3}  shortfall {:7.2f}%  {}", step, 100 * now.shortfall,
                                     power ? fmt::format("power {:.5g} W", power->at(values))
                                           : fmt::format("change {:.4g}", std::sqrt(now.cost))));
    }

    const Problem& problem_;
    const SensorOptions& options_;
    const Control& control_;
    Goals goals_;
    Cost cost_;
    SensorModel model_;
    /// Whether the slopes are the same at any values.
    bool is_linear_;
    /// How far each parameter may move in a step, as a share of its scale.
    Values radii_;
    Values last_move_;
    /// Whether the values may be the last, and so are worth measuring finely.
    bool is_near_ = false;
    Standing best_{HUGE_VAL, HUGE_VAL};
    SensorFit fit_;
};

}  // namespace

bool SensorFit::meets_targets() const { return all_pass(results); }

SensorFit fit_sensors(const Problem& problem, const SensorOptions& options,
                      const Control& control) {
    return SensorFitter(problem, options, control).run();
}

}  // namespace balmer::fit
