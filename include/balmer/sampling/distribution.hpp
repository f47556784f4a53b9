#pragma once

#include <algorithm>
#include <array>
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
    /// If given, for each of `size()` even steps of u, the entry in which the step begins.
    std::span<const std::uint32_t> guides;

    std::uint32_t size() const { return static_cast<std::uint32_t>(shares.size() - 1); }
    float probability(std::uint32_t index) const { return shares[index + 1] - shares[index]; }

    Choice sample(float u) const {
        const std::uint32_t index = guides.empty() ? bisect(u) : scan(u);
        const float chosen = probability(index);
        return {index, chosen, std::min((u - shares[index]) / chosen, just_below_one)};
    }

    /// Without branching, as each step is a coin toss to the predictor.
    std::uint32_t bisect(float u) const {
        std::uint32_t index = 0;
        for (std::uint32_t count = size(); count > 1; count -= count / 2) {
            index += shares[index + count / 2] <= u ? count / 2 : 0;
        }
        return index;
    }

    /// Takes two steps on average, where bisecting a large table would miss the cache at each.
    std::uint32_t scan(float u) const {
        std::uint32_t index = guides[static_cast<std::size_t>(static_cast<double>(u) * size())];
        while (shares[index + 1] <= u) ++index;
        return index;
    }

    void make_guides(std::span<std::uint32_t> made) const {
        std::uint32_t index = 0;
        for (std::uint32_t step = 0; step < size(); ++step) {
            while (shares[index + 1] <= static_cast<double>(step) / size()) ++index;
            made[step] = index;
        }
    }
};

/// A choice among a few things whose weights are worked out afresh for each use.
template <std::size_t Count>
struct FewWeights {
    std::array<float, Count> weights{};
    float total = 0;

    /// Once for each index, at most.
    void set(std::size_t index, float weight) {
        weights[index] = weight;
        total += weight;
    }

    /// Leaves in `u` where it fell within the chosen share.
    std::size_t pick(float& u) const {
        std::size_t chosen = 0;
        float rest = u * total;
        for (std::size_t i = 0; i < Count && rest >= 0; ++i) {
            if (weights[i] == 0) continue;
            chosen = i;
            u = rest / weights[i];
            rest -= weights[i];
        }
        return chosen;
    }
};

/// A density over the unit square that is constant in each cell of a grid. Its shares are those of
/// each row in turn, then those of the rows' sums.
struct GridDistribution {
    std::span<const float> shares;
    Vec2i size;
    /// Laid out as the shares are, if given.
    std::span<const std::uint32_t> guides;

    struct Point {
        Vec2f position;
        float pdf = 0;
    };

    static std::size_t share_count(Vec2i size) {
        return static_cast<std::size_t>(size.x + 1) * size.y + size.y + 1;
    }

    Distribution part(std::size_t first, std::size_t count) const {
        return {shares.subspan(first, count),
                guides.empty() ? guides : guides.subspan(first, count)};
    }

    Distribution row(std::size_t y) const { return part(y * (size.x + 1), size.x + 1); }
    Distribution rows() const { return part(shares.size() - size.y - 1, size.y + 1); }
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
