#include "motion_keys.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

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

/// Those that bear on the frames in which the shutter is open, however many others there are.
std::size_t keys_during(const Stage& stage, const model::Motion& motion) {
    const auto& keys = motion.keys;
    const auto first =
        std::ranges::upper_bound(keys, std::floor(stage.shutter_open), {}, &model::Keyframe::time);
    const auto last =
        std::ranges::lower_bound(keys, std::ceil(stage.shutter_close), {}, &model::Keyframe::time);
    const std::ptrdiff_t count =
        last - first + (first != keys.begin() ? 1 : 0) + (last != keys.end() ? 1 : 0);
    return std::max<std::ptrdiff_t>(count, motion.course ? 3 : 1);
}

}  // namespace

Trajectory Stage::trajectory_of(const model::Motion& motion, const Transformd& after) const {
    // A jump just as the shutter closes belongs to the next frame.
    const double latest = motion.course ? std::nextafter(shutter_close, shutter_open) : infinity;
    return {[this, &motion, after, latest](double share) {
                return after * motion.at(std::min(time_at(share), latest));
            },
            shutter_open == shutter_close ? 1 : keys_during(*this, motion)};
}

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
