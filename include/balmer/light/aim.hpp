#pragma once

#include <array>
#include <optional>
#include <span>

#include "balmer/math/frame.hpp"
#include "balmer/sampling/distribution.hpp"
#include "balmer/sampling/warps.hpp"
#include "balmer/texture/beam_pattern.hpp"

namespace balmer {

// Light paths are aimed at spheres that together hold every surface with a sharp lobe.

struct Target {
    Vec3f centre;
    float radius = 0;
    /// The relative density of light paths that it should get.
    float gain = 1;
};

inline constexpr std::size_t most_targets = 24;

/// The directions in which a point of a light shines.
struct Beam {
    enum class Kind : std::uint8_t { cone, one_sided, two_sided };
    Kind kind = Kind::cone;
    Vec3f axis{0, 0, 1};
    float cap = 2;
    /// A luminaire's, which chooses among those directions.
    const BeamPattern* pattern = nullptr;

    /// For a surface, the projected solid angle.
    float size() const {
        return kind == Kind::one_sided ? pi : kind == Kind::two_sided ? 2 * pi : 2 * pi * cap;
    }

    /// That of the part which holds most of the light.
    float core_size() const { return pattern != nullptr ? pattern->solid_angle : size(); }

    float pdf(Vec3f direction) const {
        if (pattern != nullptr)
            return kind == Kind::cone || dot(direction, axis) > 0 ? pattern->pdf(direction) : 0;
        if (kind == Kind::cone)
            return length_squared(direction - axis) / 2 <= cap || cap >= 2 ? 1 / size() : 0;
        const float cosine = dot(direction, axis);
        return (kind == Kind::two_sided ? std::abs(cosine) : std::max(cosine, 0.0F)) / size();
    }

    Vec3f sample(Vec2f u, float u_side) const {
        if (pattern != nullptr) return pattern->sample(u);
        const Vec3f local = kind == Kind::cone ? sample_cap(u, cap) : sample_cosine_hemisphere(u);
        return Framef::about(kind == Kind::two_sided && u_side < 0.5F ? -axis : axis)
            .from_local(local);
    }
};

/// Directions from one point: into a target's cone, or into the light's own beam if that is
/// narrower.
class AimFromPoint {
public:
    AimFromPoint(std::span<const Target> targets, Vec3f origin, const Beam& beam)
        : count_(targets.size()) {
        for (std::size_t i = 0; i < count_; ++i) {
            const Vec3f offset = targets[i].centre - origin;
            const float distance = length(offset);
            const float sine = targets[i].radius / distance;
            const Beam cone{Beam::Kind::cone, offset / distance,
                            sine < 1 ? cap_height(square(sine)) : 2};
            beams_[i] = cone.size() < beam.core_size() ? cone : beam;
            const bool is_behind =
                beam.kind == Beam::Kind::one_sided && dot(offset, beam.axis) < -targets[i].radius;
            choice_.set(i, is_behind ? 0 : beams_[i].core_size() * targets[i].gain);
        }
    }

    /// The sum over targets of solid angle times gain.
    float reach() const { return choice_.total; }

    std::optional<Vec3f> sample(Vec2f u, float u_target) const {
        if (!(choice_.total > 0)) return std::nullopt;
        const std::size_t chosen = choice_.pick(u_target);
        return beams_[chosen].sample(u, u_target);
    }

    float pdf(Vec3f direction) const {
        float sum = 0;
        for (std::size_t i = 0; i < count_; ++i)
            sum += choice_.weights[i] * beams_[i].pdf(direction);
        return sum > 0 ? sum / choice_.total : 0;
    }

private:
    std::size_t count_;
    std::array<Beam, most_targets> beams_;
    FewWeights<most_targets> choice_;
};

/// Parallel lines through the targets, for a light that is infinitely far.
class AimFromAfar {
public:
    explicit AimFromAfar(std::span<const Target> targets) : targets_(targets) {
        for (std::size_t i = 0; i < targets.size(); ++i)
            choice_.set(i, pi * square(targets[i].radius) * targets[i].gain);
    }

    /// The sum over targets of section times gain.
    float reach() const { return choice_.total; }

    /// A point on the line.
    Vec3f sample(Vec3f direction, Vec2f u, float u_target) const {
        const Target& target = targets_[choice_.pick(u_target)];
        const Vec2f disc = sample_disc(u) * target.radius;
        return target.centre + Framef::about(direction).from_local({disc.x, disc.y, 0});
    }

    /// Per area square to the line.
    float pdf(Vec3f point, Vec3f direction) const {
        float sum = 0;
        for (const Target& target : targets_) {
            const bool crosses =
                length_squared(cross(target.centre - point, direction)) <= square(target.radius);
            sum += crosses ? target.gain : 0;
        }
        return sum / choice_.total;
    }

private:
    std::span<const Target> targets_;
    FewWeights<most_targets> choice_;
};

}  // namespace balmer
