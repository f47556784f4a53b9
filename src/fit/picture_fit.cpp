// Gauss-Newton steps within a trust region, on ever finer cells.

#include <numeric>

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "balmer/support/seeds.hpp"

#include "minimise.hpp"
#include "picture_model.hpp"
#include "target.hpp"

namespace balmer::fit {
namespace {

using Mismatch = Comparison::Mismatch;

/// The loss near the present values, were the residuals linear in them. Its variables are the
/// changes in units that each move the residuals by as much as they now are.
class QuadraticLoss {
public:
    QuadraticLoss(const Comparison& comparison, const Mismatch& mismatch,
                  const std::vector<Plane>& derivatives)
        : size_(derivatives.size()), units_(size_), slopes_(size_), curvature_(size_ * size_) {
        std::vector<std::vector<float>> columns;
        columns.reserve(size_);
        for (const Plane& plane : derivatives)
            columns.push_back(plane.empty() ? std::vector<float>{}
                                            : comparison.derivative_of(mismatch, plane));
        const auto product = [](const auto& a, const auto& b) {
            if (a.empty() || b.empty()) return 0.0;
            return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus{},
                                         std::multiplies<double>{});
        };
        const double whole = std::max(product(mismatch.residuals, mismatch.residuals), 1e-30);
        for (std::size_t i = 0; i < size_; ++i) {
            const double own = product(columns[i], columns[i]);
            units_[i] = own > 0 ? std::sqrt(whole / own) : 0;
            slopes_[i] = product(columns[i], mismatch.residuals) * units_[i] / whole;
        }
        tbb::parallel_for(std::size_t{0}, size_, [&](std::size_t i) {
            for (std::size_t j = 0; j <= i; ++j) {
                curvature_[i * size_ + j] = curvature_[j * size_ + i] =
                    product(columns[i], columns[j]) * units_[i] * units_[j] / whole;
            }
        });
    }

    bool is_idle(std::size_t index) const { return units_[index] == 0; }

    struct Step {
        Values values;
        /// The share of the loss that it should save.
        double saving = 0;
    };

    /// `radius` is a share of each parameter's scale.
    Step best_step(const Problem& problem, Values values, double radius) const {
        Programme programme{
            .objective = [this](auto change, auto gradient) { return at(change, gradient); }};
        for (std::size_t i = 0; i < size_; ++i) {
            const double reach = radius * problem[i].scale_at(values[i]);
            const auto limit = [&](double change) {
                return is_idle(i)
                           ? 0
                           : (problem[i].clamped(values[i] + change) - values[i]) / units_[i];
            };
            programme.lowest.push_back(limit(-reach));
            // A light that is far too dim is as sure a guide as any.
            programme.highest.push_back(
                limit(problem[i].role == Role::strength ? 16 * reach : reach));
        }
        const Values change = minimise(programme, Values(size_));
        for (std::size_t i = 0; i < size_; ++i)
            values[i] = problem[i].clamped(values[i] + change[i] * units_[i]);
        Values gradient(size_);
        return {std::move(values), -at(change, gradient)};
    }

private:
    /// The change in the loss, as a share of it.
    double at(std::span<const double> change, std::span<double> gradient) const {
        // Of two steps that do as well, this takes the shorter.
        constexpr double damping = 1e-5;
        double total = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            const double bend = std::inner_product(change.begin(), change.end(),
                                                   &curvature_[i * size_], damping * change[i]);
            gradient[i] = 2 * (slopes_[i] + bend);
            total += change[i] * (2 * slopes_[i] + bend);
        }
        return total;
    }

    std::size_t size_;
    Values units_, slopes_, curvature_;
};

struct Level {
    CellSampling sampling;
    /// Setting the exposure right first keeps other parameters from making up for it.
    bool only_strengths = false;
};

class PictureFitter {
public:
    PictureFitter(const Problem& problem, const std::filesystem::path& target,
                  const Control& control)
        : problem_(problem),
          control_(control),
          target_(target),
          model_(problem, {target_.picture.frame_size, target_.is_luminance()}, control) {
        if (target_.is_for_display() && !model_.frame().white_luminance) {
            throw InputError(whole_file(target),
                             "this picture does not say how bright it is; give the scene a "
                             "film.exposure, which can vary too, or use an EXR");
        }
        fit_.values = problem.start();
    }

    PictureFit run(const PictureOptions& options) && {
        const std::vector<Level> levels = levels_for(options);
        const Comparison finest(target_, levels.back().sampling.cells);
        try {
            for (const Level& level : levels) descend(level, &level == &levels.back());
            fit_.values = problem_.rounded(fit_.values);
            rate(finest, levels.back().sampling);
        } catch (const Stopped&) {
            fit_.values = problem_.rounded(fit_.values);
            fit_.ending = Ending::stopped;
        }
        return std::move(fit_);
    }

private:
    /// Large cells see further, and small ones more exactly.
    std::vector<Level> levels_for(const PictureOptions& options) const {
        constexpr int coarsest = 12;
        const PixelRegion region = target_.overlap_with(model_.frame().region);
        // The target may be a render with the same seed.
        const std::uint32_t seed = ~short_seed(control_.seed);
        std::vector<Level> levels;
        Cells cells = Cells::across(region, options.detail);
        do {
            const std::uint32_t paths = options.paths_per_cell * (levels.size() < 2 ? 1 : 2);
            levels.insert(levels.begin(), Level{{cells, paths, hash(seed, levels.size())}});
            cells.side *= 2;
        } while (std::max(cells.size().x, cells.size().y) >= coarsest && has_light(cells));
        const std::size_t strengths = problem_.with_role(Role::strength).size();
        if (strengths > 0 && strengths < problem_.size())
            levels.insert(levels.begin(), {levels.front().sampling, true});
        return levels;
    }

    /// Large cells may all hold a highlight.
    bool has_light(const Cells& cells) const {
        try {
            const Comparison comparison(target_, cells);
            return true;
        } catch (const InputError&) {
            return false;
        }
    }

    /// Derivatives get random numbers of their own. With those of the picture, the fit would also
    /// seek the values that make least noise.
    static CellSampling independent_of(CellSampling sampling) {
        sampling.seed = hash(sampling.seed, 1);
        return sampling;
    }

    void descend(const Level& level, bool is_last) {
        constexpr int most_steps = 25;
        const double worthwhile = is_last ? 0.005 : 0.02;
        Comparison comparison(target_, level.sampling.cells);
        if (is_last) {
            comparison.weigh_by(
                model_.picture(fit_.values, independent_of(independent_of(level.sampling))));
        }
        Mismatch mismatch = comparison.mismatch_of(model_.picture(fit_.values, level.sampling));
        report(level, mismatch);
        radius_ = std::max(radius_, 0.05);
        fit_.ending = Ending::settled;
        for (int step = 0; step < most_steps; ++step) {
            const QuadraticLoss loss(comparison, mismatch,
                                     model_.derivatives(fit_.values, independent_of(level.sampling),
                                                        level.only_strengths));
            fit_.idle.clear();
            for (std::size_t i = 0; i < problem_.size() && !level.only_strengths; ++i) {
                if (loss.is_idle(i)) fit_.idle.push_back(i);
            }
            const double before = mismatch.loss;
            if (!take_step(loss, comparison, level.sampling, mismatch)) return;
            ++steps_;
            report(level, mismatch);
            if (mismatch.loss > before * (1 - worthwhile)) return;
        }
        fit_.ending = Ending::out_of_steps;
    }

    /// Shortens the step until it lowers the loss. Returns false if none does.
    bool take_step(const QuadraticLoss& loss, const Comparison& comparison,
                   const CellSampling& sampling, Mismatch& mismatch) {
        const Values start = fit_.values;
        const auto try_out = [&](const Values& values, double allowance = 0) {
            try {
                Mismatch tried = comparison.mismatch_of(model_.picture(values, sampling));
                if (!(tried.loss < mismatch.loss * (1 + allowance))) return false;
                mismatch = std::move(tried);
                fit_.values = values;
                return true;
            } catch (const InputError&) {
                // Each value is within its bounds, but together they make no scene.
                return false;
            }
        };
        const double before = mismatch.loss;
        for (int attempt = 0; attempt < 5; ++attempt) {
            const QuadraticLoss::Step step = loss.best_step(problem_, start, radius_);
            if (step.saving < 1e-4) return false;
            // The loss holds the picture's noise, and so favours darker pictures. Over a small
            // step, the derivatives are the better judge.
            constexpr double small = 0.03;
            const bool is_small = step.saving < small;
            if (!try_out(step.values, is_small ? small : 0)) {
                radius_ = reach_of(start, step.values) / 3;
                if (is_small) return false;
                continue;
            }
            // Noise in the derivatives makes the loss look more curved than it is.
            if (!is_small && before - mismatch.loss > 1.1 * step.saving * before) {
                for (int doubling = 0; doubling < 3 && try_out(doubled(start));) ++doubling;
            }
            radius_ = std::min(std::max(radius_, 2 * reach_of(start, fit_.values)), 0.5);
            return true;
        }
        return false;
    }

    double reach_of(const Values& from, const Values& to) const {
        double reach = 0;
        for (std::size_t i = 0; i < from.size(); ++i)
            reach = std::max(reach, std::abs(to[i] - from[i]) / problem_[i].scale_at(from[i]));
        return std::min(reach, radius_);
    }

    Values doubled(Values start) const {
        for (std::size_t i = 0; i < start.size(); ++i)
            start[i] = problem_[i].clamped(2 * fit_.values[i] - start[i]);
        return start;
    }

    void rate(const Comparison& comparison, const CellSampling& sampling) {
        const Mismatch first = comparison.mismatch_of(model_.picture(fit_.values, sampling));
        const Mismatch second =
            comparison.mismatch_of(model_.picture(fit_.values, independent_of(sampling)));
        double squares = 0;
        for (std::size_t i = 0; i < first.residuals.size(); ++i)
            squares += square(first.residuals[i] - second.residuals[i]) / 2;
        fit_.difference = std::sqrt(first.loss);
        fit_.noise = std::sqrt(squares / static_cast<double>(first.residuals.size()));
    }

    void report(const Level& level, const Mismatch& mismatch) const {
        if (!control_.on_step) return;
        const Vec2i size = level.sampling.cells.size();
        control_.on_step(fmt::format("step {:3}  loss {:.3e}  on {} x {} cells", steps_,
                                     mismatch.loss, size.x, size.y));
    }

    const Problem& problem_;
    const Control& control_;
    Target target_;
    PictureModel model_;
    PictureFit fit_;
    double radius_ = 0.2;
    int steps_ = 0;
};

}  // namespace

PictureFit fit_picture(const Problem& problem, const std::filesystem::path& target,
                       const PictureOptions& options, const Control& control) {
    return PictureFitter(problem, target, control).run(options);
}

}  // namespace balmer::fit
