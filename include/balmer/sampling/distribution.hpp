#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "balmer/math/vector.hpp"

namespace balmer {

/// Turns n weights, followed by one spare entry, into n + 1 running shares from 0 to 1. Returns the
/// weights' sum. If that is zero, they count as equal.
inline double accumulate_shares(std::span<float> entries) {
    const std::size_t count = entries.size() - 1;
    double total = 0;
    for (const float weight : entries.first(count)) total += weight;
    double running = 0;
    for (float& entry : entries.first(count)) {
        const double share = total > 0 ? entry / total : 1.0 / static_cast<double>(count);
        entry = static_cast<float>(running);
        running += share;
    }
    entries.back() = 1;
    return total;
}

struct Choice {
    std::uint32_t index = 0;
    float probability = 0;
    /// Where the random number fell within the chosen entry, in [0, 1).
    float remainder = 0;
};

/// A discrete distribution over what `accumulate_shares` made.
struct Distribution {
    std::span<const float> shares;

    std::uint32_t size() const { return static_cast<std::uint32_t>(shares.size() - 1); }
    float probability(std::uint32_t index) const { return shares[index + 1] - shares[index]; }

    Choice sample(float u) const {
        // Bisects without branching, as each step is a coin toss to the predictor.
        std::uint32_t index = 0;
        for (std::uint32_t count = size(); count > 1; count -= count / 2) {
            index += shares[index + count / 2] <= u ? count / 2 : 0;
        }
        const float chosen = probability(index);
        return {index, chosen, std::min((u - shares[index]) / chosen, just_below_one)};
    }
};

/// A density over the unit square that is constant in each cell of a grid. Its shares are those of
/// each row in turn, then those of the rows' sums.
struct GridDistribution {
    std::span<const float> shares;
    Vec2i size;

    struct Point {
        Vec2f position;
        float pdf = 0;
    };

    static std::size_t share_count(Vec2i size) {
        return static_cast<std::size_t>(size.x + 1) * size.y + size.y + 1;
    }

    Distribution row(std::size_t y) const { return {shares.subspan(y * (size.x + 1), size.x + 1)}; }
    Distribution rows() const { return {shares.last(size.y + 1)}; }
    float cell_count() const { return static_cast<float>(size.x) * static_cast<float>(size.y); }

    Point sample(Vec2f u) const {
        const Choice y = rows().sample(u.y);
        const Choice x = row(y.index).sample(u.x);
        return {{(x.index + x.remainder) / size.x, (y.index + y.remainder) / size.y},
                x.probability * y.probability * cell_count()};
    }

    float pdf(Vec2f position) const {
        const int x = std::clamp(static_cast<int>(position.x * size.x), 0, size.x - 1);
        const int y = std::clamp(static_cast<int>(position.y * size.y), 0, size.y - 1);
        return rows().probability(y) * row(y).probability(x) * cell_count();
    }
};

/// Veach's power heuristic: the weight of the technique with density `used`.
inline float mis_weight(float used, float other) { return 1 / (1 + square(other / used)); }

}  // namespace balmer
