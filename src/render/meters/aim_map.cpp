#include "aim_map.hpp"

#include <algorithm>

#include "balmer/math/scalar.hpp"

namespace balmer {
namespace {

double weight_of(std::span<const Clue> clues) {
    double total = 0;
    for (const Clue& clue : clues) total += clue.weight();
    return total;
}

/// The number of equal clues that would say as much.
double effective_count(std::span<const Clue> clues) {
    double squares = 0;
    for (const Clue& clue : clues) squares += square(clue.weight());
    return squares > 0 ? square(weight_of(clues)) / squares : 0;
}

}  // namespace

AimMap::AimMap(std::vector<Clue> clues, double significant) {
    add_boxes({}, clues, significant);
    double total = 0;
    for (const Box& box : boxes_) running_shares_.push_back(total += box.share);
}

/// Chi-square for each clue, along each axis. It takes quarters, since halves would miss a peak in
/// the middle.
std::array<double, 4> AimMap::unevenness(const Box& box, std::span<const Clue> clues) {
    // A narrower box would hold too few floats.
    constexpr float narrowest = 0x1p-17F;
    const double even = weight_of(clues) / 4;
    std::array<double, 4> result{};
    for (std::size_t axis = 0; axis < result.size(); ++axis) {
        if (box.size[axis] <= narrowest || even == 0) continue;
        std::array<double, 4> quarters{};
        for (const Clue& clue : clues) {
            const float place = (clue.numbers[axis] - box.corner[axis]) / box.size[axis];
            quarters[std::clamp(static_cast<int>(4 * place), 0, 3)] += clue.weight();
        }
        for (const double quarter : quarters) result[axis] += square(quarter / even - 1) / 4;
    }
    return result;
}

void AimMap::add_boxes(const Box& box, std::span<Clue> clues, double significant) {
    // Many clues are safe to split regardless, and may hide a pattern that no single axis shows.
    constexpr double many = 512;
    // What each half gets whatever the clues say, so that what they missed is found later.
    constexpr double least_share = 0.03;
    const double count = effective_count(clues);
    const std::array<double, 4> scores = unevenness(box, clues);
    const auto axis = static_cast<std::uint32_t>(std::ranges::max_element(scores) - scores.begin());
    if (scores[axis] == 0 || (count < many && count * scores[axis] < significant)) {
        splits_.push_back({.box = static_cast<std::uint32_t>(boxes_.size())});
        boxes_.push_back(box);
        return;
    }
    Box lower = box;
    lower.size[axis] /= 2;
    Box upper = lower;
    upper.corner[axis] += lower.size[axis];
    const auto middle = std::partition(clues.begin(), clues.end(), [&](const Clue& clue) {
        return clue.numbers[axis] < upper.corner[axis];
    });
    const std::span<Clue> above(middle, clues.end());
    const double share = (count * weight_of(above) / weight_of(clues) + 2) / (count + 4);
    upper.share *= std::clamp(share, least_share, 1 - least_share);
    lower.share -= upper.share;
    const std::size_t own = splits_.size();
    splits_.push_back({axis, upper.corner[axis]});
    add_boxes(lower, clues.first(clues.size() - above.size()), significant);
    splits_[own].upper = splits_.size();
    add_boxes(upper, above, significant);
}

void AimMap::transfer(Archive& archive) {
    constexpr std::size_t most_boxes = 1 << 22;
    archive.growing(splits_, 2 * most_boxes);
    archive.growing(boxes_, most_boxes);
    running_shares_.resize(boxes_.size());
    archive(running_shares_);
}

AimMap::Point AimMap::sample(double u_box, AimNumbers u) const {
    const auto end = std::upper_bound(running_shares_.begin(), running_shares_.end() - 1, u_box);
    const Box& box = boxes_[end - running_shares_.begin()];
    for (std::size_t axis = 0; axis < u.size(); ++axis)
        u[axis] = std::min(box.corner[axis] + u[axis] * box.size[axis], just_below_one);
    return {u, static_cast<float>(1 / box.density())};
}

double AimMap::density(const AimNumbers& numbers) const {
    const Split* split = splits_.data();
    while (split->upper != 0)
        split = numbers[split->axis] < split->middle ? split + 1 : &splits_[split->upper];
    return boxes_[split->box].density();
}

}  // namespace balmer
