#include "sensor_step.hpp"

namespace balmer::fit {
namespace {

/// Its variables are the parameters' changes over their scales, and then for each goal how far it
/// may be missed.
class GoalProgramme {
public:
    GoalProgramme(const Problem& problem, const Goals& goals, const Values& present,
                  const Values& reach)
        : problem_(problem), goals_(goals), present_(present), size_(present.size()) {
        for (std::size_t i = 0; i < size_; ++i) {
            scales_.push_back(problem[i].scale_at(present[i]));
            const auto limit = [&](double change) {
                constexpr double furthest = 1e6;
                return std::clamp(
                    (problem[i].clamped(present[i] + change) - present[i]) / scales_[i], -furthest,
                    furthest);
            };
            programme_.lowest.push_back(limit(-reach[i]));
            programme_.highest.push_back(limit(reach[i]));
        }
        programme_.constraints = [this](auto point) { return constraints_at(point); };
    }

    Values solve(const Cost& cost) {
        Values point(size_);
        for (const double miss : misses_at(point)) {
            point.push_back(miss);
            programme_.lowest.push_back(0);
            programme_.highest.push_back(HUGE_VAL);
        }
        programme_.objective = [this](auto at, auto gradient) { return total_miss(at, gradient); };
        point = minimise(programme_, point);

        // The cost may then fall as long as no goal is missed by more.
        for (std::size_t i = size_; const double miss : misses_at(point)) {
            point[i] = programme_.highest[i] = miss + 1e-5;
            ++i;
        }
        programme_.objective = [&](std::span<const double> at, std::span<double> gradient) {
            std::ranges::fill(gradient, 0);
            const double value = cost.at(values_at(at), gradient.first(size_));
            for (std::size_t i = 0; i < size_; ++i) gradient[i] *= scales_[i];
            return value;
        };
        return values_at(held_at_bounds(point, minimise(programme_, point)));
    }

private:
    /// The slack that is allowed to a missed goal would draw values just off the bounds that hold
    /// them back.
    Values held_at_bounds(const Values& nearest, Values cheapest) const {
        if (std::ranges::max(std::span(nearest).subspan(size_)) < 1e-4) return cheapest;
        for (std::size_t i = 0; i < size_; ++i) {
            for (const double bound : {programme_.lowest[i], programme_.highest[i]}) {
                if (std::abs(nearest[i] - bound) < 1e-6 && std::abs(cheapest[i] - bound) < 5e-3)
                    cheapest[i] = bound;
            }
        }
        return cheapest;
    }

    Values change_at(std::span<const double> point) const {
        Values change(size_);
        for (std::size_t i = 0; i < size_; ++i) change[i] = point[i] * scales_[i];
        return change;
    }

    Values values_at(std::span<const double> point) const {
        Values values = change_at(point);
        for (std::size_t i = 0; i < size_; ++i)
            values[i] = problem_[i].clamped(present_[i] + values[i]);
        return values;
    }

    Values misses_at(std::span<const double> point) const {
        Values misses;
        for (const Constraints& rows : goals_.excesses(change_at(point), scales_)) {
            const double margin = goals_.list[misses.size()].margin;
            misses.push_back(std::max(std::ranges::max(rows.values) + margin, 0.0));
        }
        return misses;
    }

    /// A plain sum gives up few goals. A slight curve settles a tie between two limits halfway.
    double total_miss(std::span<const double> point, std::span<double> gradient) const {
        std::ranges::fill(gradient, 0);
        double total = 0;
        for (std::size_t i = size_; i < point.size(); ++i) {
            const double root = std::sqrt(1 + point[i]);
            total += point[i] * root;
            gradient[i] = root + point[i] / (2 * root);
        }
        return total;
    }

    Constraints constraints_at(std::span<const double> point) const {
        Constraints all;
        for (std::size_t goal = 0;
             const Constraints& rows : goals_.excesses(change_at(point), scales_)) {
            for (std::size_t row = 0; row < rows.values.size(); ++row) {
                all.values.push_back(rows.values[row] + goals_.list[goal].margin -
                                     point[size_ + goal]);
                const std::size_t first = all.gradients.size();
                all.gradients.resize(first + point.size());
                std::copy_n(&rows.gradients[row * size_], size_, &all.gradients[first]);
                all.gradients[first + size_ + goal] = -1;
            }
            ++goal;
        }
        return all;
    }

    const Problem& problem_;
    const Goals& goals_;
    const Values& present_;
    std::size_t size_;
    Values scales_;
    Programme programme_;
};

}  // namespace

Cost::Cost(const Problem& problem, std::optional<PowerRates> power)
    : problem_(problem), power_(std::move(power)) {
    if (power_) usual_watts_ = std::max(power_->at(problem.lit(problem.start())), 1e-30);
}

double Cost::at(const Values& values, std::span<double> gradient) const {
    double cost = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Parameter& parameter = problem_[i];
        const double rate = power_ ? power_->watts[i] / usual_watts_ : 0;
        // What takes no power should still not wander for nothing.
        const double weight = !power_ ? 1 : rate == 0 ? 1e-3 : 0;
        const double scale = parameter.scale_at(parameter.start);
        const double change = (values[i] - parameter.start) / scale;
        cost += rate * values[i] + weight * square(change);
        if (!gradient.empty()) gradient[i] = rate + 2 * weight * change / scale;
    }
    return cost;
}

Values best_values(const Problem& problem, const Goals& goals, const Cost& cost,
                   const Values& present, const Values& reach) {
    return GoalProgramme(problem, goals, present, reach).solve(cost);
}

}  // namespace balmer::fit
