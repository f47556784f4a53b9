#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "balmer/support/archive.hpp"

namespace balmer {

/// The four numbers that choose a light path's light, target and direction.
using AimNumbers = std::array<float, 4>;

/// A path that went near a meter.
struct Clue {
    AimNumbers numbers{};
    std::uint32_t meter = 0;
    float worth = 0;
    /// Whether a meter's own path could hit its light.
    bool has_rival = false;
    /// Of all the paths that could have found it.
    double density = 0;

    double weight() const { return worth / density; }

    void transfer(Archive& archive) { archive(numbers, meter, worth, has_rival, density); }
};

/// A density over those numbers that is even within boxes, and nowhere zero.
class AimMap {
public:
    /// How sure a pattern must be, as a chi-square. A split that follows mere noise would starve
    /// paths that matter. It costs scouts little, and they must close in on a handful of clues.
    static constexpr double cautious = 16, eager = 4;

    /// Follows the clues, with small boxes where they crowd. Without any it is even.
    explicit AimMap(std::vector<Clue> clues = {}, double significant = cautious);

    struct Point {
        AimNumbers numbers{};
        /// One over the density.
        float weight = 0;
    };

    Point sample(double u_box, AimNumbers u) const;
    double density(const AimNumbers& numbers) const;

    void transfer(Archive& archive);

private:
    struct Box {
        AimNumbers corner{}, size{1, 1, 1, 1};
        double share = 1;

        double density() const { return share / (double{size[0]} * size[1] * size[2] * size[3]); }
    };

    /// They are in depth-first order, so the lower half comes next.
    struct Split {
        std::uint32_t axis = 0;
        float middle = 0;
        /// Zero for a leaf, which is a box.
        std::uint32_t upper = 0, box = 0;
    };

    static std::array<double, 4> unevenness(const Box& box, std::span<const Clue> clues);
    void add_boxes(const Box& box, std::span<Clue> clues, double significant);

    std::vector<Split> splits_;
    std::vector<Box> boxes_;
    /// The shares of the boxes up to and including each.
    std::vector<double> running_shares_;
};

}  // namespace balmer
