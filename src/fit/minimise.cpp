#include "minimise.hpp"

#include <numeric>

#include <nlopt.h>

namespace balmer::fit {
namespace {

constexpr double constraint_tolerance = 1e-6;

/// SLSQP's work grows with every constraint, and a sensor has one for each point. So it is given
/// only those that have been found to matter.
class Solver {
public:
    explicit Solver(const Programme& programme) : programme_(programme) {}

    Values solve(const Values& start) {
        if (!programme_.constraints) return descend(start);
        add_rows(programme_.constraints(start).values, -0.1);
        while (true) {
            Values found = descend(start);
            const Values values = programme_.constraints(found).values;
            if (std::ranges::max(values) <= 2 * constraint_tolerance) return found;
            if (!add_rows(values, 2 * constraint_tolerance)) return start;
        }
    }

private:
    /// Takes on the highest constraints that are above `level`, and says if there were any.
    bool add_rows(const Values& values, double level) {
        std::vector<std::size_t> rows(values.size());
        std::iota(rows.begin(), rows.end(), 0);
        std::erase_if(rows, [&](std::size_t row) {
            return values[row] <= level || std::ranges::contains(rows_, row);
        });
        std::ranges::stable_sort(rows, std::greater{},
                                 [&](std::size_t row) { return values[row]; });
        rows.resize(std::min(rows.size(), 2 * programme_.lowest.size() + 64));
        rows_.append_range(rows);
        return !rows.empty();
    }

    Values descend(Values point) {
        const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser(
            nlopt_create(NLOPT_LD_SLSQP, point.size()), nlopt_destroy);
        nlopt_opt_s* const slsqp = optimiser.get();
        nlopt_set_lower_bounds(slsqp, programme_.lowest.data());
        nlopt_set_upper_bounds(slsqp, programme_.highest.data());
        nlopt_set_min_objective(slsqp, objective_of, this);
        const Values tolerances(rows_.size(), constraint_tolerance);
        if (!rows_.empty())
            nlopt_add_inequality_mconstraint(slsqp, rows_.size(), rows_of, this, tolerances.data());
        nlopt_set_xtol_abs1(slsqp, 1e-8);
        nlopt_set_maxeval(slsqp, 300);
        // Rounding may stall it early, and a fresh start forgets the curvature that it had assumed.
        // However it ends, it leaves the best point that it has seen.
        double least = HUGE_VAL;
        for (int start = 0; start < 4; ++start) {
            const double before = least;
            if (nlopt_optimize(slsqp, point.data(), &least) == NLOPT_OUT_OF_MEMORY)
                throw std::bad_alloc();
            for (std::size_t i = 0; i < point.size(); ++i)
                point[i] = std::clamp(point[i], programme_.lowest[i], programme_.highest[i]);
            if (!(least < before - 1e-6)) break;
        }
        return point;
    }

    static double objective_of(unsigned size, const double* point, double* gradient, void* self) {
        Values unwanted(gradient == nullptr ? size : 0);
        return static_cast<Solver*>(self)->programme_.objective(
            {point, size}, {gradient != nullptr ? gradient : unwanted.data(), size});
    }

    static void rows_of(unsigned count, double* values, unsigned size, const double* point,
                        double* gradients, void* self) {
        const auto& solver = *static_cast<Solver*>(self);
        const Constraints all = solver.programme_.constraints({point, size});
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t row = solver.rows_[i];
            values[i] = all.values[row];
            if (gradients != nullptr)
                std::copy_n(&all.gradients[row * size], size, gradients + i * size);
        }
    }

    const Programme& programme_;
    std::vector<std::size_t> rows_;
};

}  // namespace

Values minimise(const Programme& programme, const Values& start) {
    return Solver(programme).solve(start);
}

}  // namespace balmer::fit
