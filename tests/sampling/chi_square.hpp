#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "balmer/sampling/sobol.hpp"

namespace balmer::test {

/// Independent numbers, which chi-square assumes. The standard fixes this engine's sequence.
class Random {
public:
    float number() { return unit_float(engine_()); }
    Sample sample() { return {{number(), number()}, number(), number()}; }

private:
    std::mt19937 engine_{1};
};

/// Pearson's test of counts against what was expected of them.
class ChiSquare {
public:
    void add(double observed, double expected) {
        if (expected < fewest_expected) {
            pooled_observed_ += observed;
            pooled_expected_ += expected;
            return;
        }
        statistic_ += square(observed - expected) / expected;
        ++cells_;
    }

    /// How far the statistic lies above chance, in standard deviations (Wilson and Hilferty 1931).
    double excess() const {
        const double pooled = square(pooled_observed_ - pooled_expected_) /
                              std::max(pooled_expected_, fewest_expected);
        const double variance = 2 / (9 * (cells_ + 1));
        return (std::cbrt((statistic_ + pooled) / (cells_ + 1)) - 1 + variance) /
               std::sqrt(variance);
    }

private:
    static constexpr double fewest_expected = 10;
    double statistic_ = 0, cells_ = 0, pooled_observed_ = 0, pooled_expected_ = 0;
};

/// Chance exceeds this once in 300,000 tests.
inline constexpr double chance_excess = 4.5;

/// A way to draw points, which may fail, and the density that it claims.
template <class Point>
struct Sampler {
    std::function<std::optional<Point>(const Sample&)> draw;
    std::function<double(Point)> density;
};

/// Chi-square over the unit square. A pilot run decides the cells, so that they shrink to resolve
/// a peak however narrow it is.
class SquareFit {
public:
    explicit SquareFit(const Sampler<Vec2d>& sampler) : sampler_(sampler) {
        std::vector<Vec2d> pilot = draw_points(pilot_count);
        std::vector<Vec2d> points = draw_points(point_count);
        add_cell({}, 1, pilot, points);
    }

    double excess() const { return test_.excess(); }

private:
    static constexpr int pilot_count = 10000, point_count = 100000;
    using Points = std::span<Vec2d>;

    std::vector<Vec2d> draw_points(int count) {
        std::vector<Vec2d> points;
        for (int i = 0; i < count; ++i) {
            if (const auto point = sampler_.draw(random_.sample())) points.push_back(*point);
        }
        return points;
    }

    static std::array<Points, 4> quarters(Points points, Vec2d middle) {
        const auto is_left = [&](Vec2d p) { return p.x < middle.x; };
        const auto upper =
            std::partition(points.begin(), points.end(), [&](Vec2d p) { return p.y < middle.y; });
        const auto lower_right = std::partition(points.begin(), upper, is_left);
        const auto upper_right = std::partition(upper, points.end(), is_left);
        return {Points(points.begin(), lower_right), Points(lower_right, upper),
                Points(upper, upper_right), Points(upper_right, points.end())};
    }

    void add_cell(Vec2d corner, double side, Points pilot, Points points) {
        if (side < 1e-4 || (side <= 1 / 8.0 && pilot.size() < 80)) {
            test_.add(static_cast<double>(points.size()), point_count * integral(corner, side));
            return;
        }
        const double half = side / 2;
        const std::array pilots = quarters(pilot, corner + Vec2d{half, half});
        const std::array parts = quarters(points, corner + Vec2d{half, half});
        for (int i = 0; i < 4; ++i) {
            add_cell(corner + cast<double>(Vec2i{i % 2, i / 2}) * half, half, pilots[i], parts[i]);
        }
    }

    /// By a Fibonacci lattice, which meets a thin ridge in any direction evenly.
    double integral(Vec2d corner, double side) const {
        constexpr int count = 144;
        constexpr int stride = 89;
        double total = 0;
        for (int i = 0; i < count; ++i) {
            const Vec2d place{i + 0.5, i * stride % count + 0.5};
            total += sampler_.density(corner + place * (side / count));
        }
        return total * square(side) / count;
    }

    const Sampler<Vec2d>& sampler_;
    Random random_;
    ChiSquare test_;
};

inline double chi_square_excess(const Sampler<Vec2d>& sampler) {
    return SquareFit(sampler).excess();
}

/// For directions, whose density is per solid angle.
inline double chi_square_excess(const Sampler<Vec3f>& sampler) {
    constexpr double half_turn = std::numbers::pi;
    const auto draw_place = [&](const Sample& u) -> std::optional<Vec2d> {
        const std::optional<Vec3f> w = sampler.draw(u);
        if (!w) return std::nullopt;
        return Vec2d{std::atan2(w->y, w->x) / (2 * half_turn) + 0.5,
                     std::acos(std::clamp(w->z, -1.0F, 1.0F)) / half_turn};
    };
    const auto density = [&](Vec2d place) {
        const double azimuth = (place.x - 0.5) * 2 * half_turn;
        const double sine = std::sin(place.y * half_turn);
        const Vec3d w{sine * std::cos(azimuth), sine * std::sin(azimuth),
                      std::cos(place.y * half_turn)};
        return sampler.density(cast<float>(w)) * sine * 2 * square(half_turn);
    };
    return chi_square_excess(Sampler<Vec2d>{draw_place, density});
}

}  // namespace balmer::test
