#pragma once

#include <array>
#include <optional>
#include <span>

#include "balmer/math/frame.hpp"
#include "balmer/sampling/distribution.hpp"

namespace balmer {

/// A rectangle through which the sky lights a room. Its frame's z points outwards.
struct Opening {
    Framef frame;
    /// In that frame.
    Vec3f centre;
    Vec2f size;
};

inline constexpr std::size_t most_openings = 12;

/// Directions from one point out through the openings, each chosen by about its solid angle.
class AimThroughOpenings {
public:
    AimThroughOpenings(std::span<const Opening> openings, Vec3f from) : openings_(openings) {
        for (std::size_t i = 0; i < openings.size(); ++i) {
            const Opening& opening = openings[i];
            const Vec3f offset = opening.centre - opening.frame.to_local(from);
            const float area = opening.size.x * opening.size.y;
            const float reach =
                length_squared(offset) + (square(opening.size.x) + square(opening.size.y)) / 8;
            offsets_[i] = offset;
            choice_.set(i, std::max(offset.z, 0.0F) * area / (reach * std::sqrt(reach)));
        }
    }

    /// False if the point is outside them all.
    bool has_any() const { return choice_.total > 0; }

    Vec3f sample(Vec2f u) const {
        const std::size_t chosen = choice_.pick(u.x);
        const Opening& opening = openings_[chosen];
        const Vec2f across = (u - Vec2f{0.5F, 0.5F}) * opening.size;
        return opening.frame.from_local(normalize(offsets_[chosen] + Vec3f{across.x, across.y, 0}));
    }

    float pdf(Vec3f direction) const {
        float sum = 0;
        for (std::size_t i = 0; i < openings_.size(); ++i) {
            const Opening& opening = openings_[i];
            const Vec3f local = opening.frame.to_local(direction);
            if (!(local.z > 0 && choice_.weights[i] > 0)) continue;
            const float distance = offsets_[i].z / local.z;
            const Vec3f miss = abs(local * distance - offsets_[i]);
            if (2 * miss.x > opening.size.x || 2 * miss.y > opening.size.y) continue;
            sum +=
                choice_.weights[i] * square(distance) / (local.z * opening.size.x * opening.size.y);
        }
        return sum / choice_.total;
    }

private:
    std::span<const Opening> openings_;
    std::array<Vec3f, most_openings> offsets_;
    FewWeights<most_openings> choice_;
};

}  // namespace balmer
