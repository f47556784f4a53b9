#include "motion_keys.hpp"

#include <algorithm>
#include <bit>

namespace balmer {
namespace {

/// Embree's limit.
constexpr std::size_t most_steps = 128;

bool follows(const Trajectory& trajectory, const std::vector<Transformd>& keys) {
    constexpr double tolerance = 2e-4;
    const std::size_t steps = keys.size() - 1;
    double travel = 0;
    for (std::size_t i = 0; i < steps; ++i) travel += length(keys[i + 1].origin - keys[i].origin);
    for (std::size_t i = 0; i < steps; ++i) {
        // Off centre, so that a symmetric wobble cannot pass for a straight line.
        constexpr double probe = 0.41;
        const Transformd truth = trajectory.at((i + probe) / steps);
        const Transformd guess = blend(keys[i], keys[i + 1], probe);
        const auto near = [](Vec3d a, Vec3d b, double scale) {
            return length(a - b) <= tolerance * scale;
        };
        if (!near(truth.x, guess.x, length(truth.x)) || !near(truth.y, guess.y, length(truth.y)) ||
            !near(truth.z, guess.z, length(truth.z)) ||
            !near(truth.origin, guess.origin, travel + 1e-9 * length(truth.origin))) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::vector<Transformd> even_keys(const Trajectory& trajectory) {
    if (trajectory.key_count <= 1) return {trajectory.at(0)};
    for (std::size_t steps = std::min(std::bit_ceil(trajectory.key_count - 1), most_steps);;
         steps *= 2) {
        std::vector<Transformd> keys;
        for (std::size_t i = 0; i <= steps; ++i)
            keys.push_back(trajectory.at(static_cast<double>(i) / steps));
        if (steps < most_steps && !follows(trajectory, keys)) continue;
        if (std::ranges::count(keys, keys.front()) == std::ssize(keys)) keys.resize(1);
        return keys;
    }
}

Motion add_motion(SceneArrays& arrays, std::span<const Transformd> keys, const Transformd& after) {
    const Motion motion{static_cast<std::uint32_t>(arrays.motion_keys.size()),
                        static_cast<std::uint32_t>(keys.size())};
    for (const Transformd& key : keys) arrays.motion_keys.push_back(cast<float>(key * after));
    return motion;
}

}  // namespace balmer
