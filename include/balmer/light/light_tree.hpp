#pragma once

#include <array>
#include <optional>

#include "balmer/math/id.hpp"
#include "balmer/sampling/distribution.hpp"
#include "balmer/spectrum/spectrum.hpp"
#include "balmer/texture/beam_pattern.hpp"

namespace balmer {

/// A point that wants light.
struct Receiver {
    Vec3f position;
    /// Zero if it takes light from all sides.
    Vec3f normal;
};

/// A node of a tree over the local lights (Conty and Kulla 2018, "Importance Sampling of Many
/// Lights with Adaptive Tree Splitting"). It has sixteen children, which are rated at once in the
/// lanes of a `Spectrum`, so the tree is shallow and each level costs about as much as a binary
/// one's.
struct LightNode {
    static constexpr int width = wavelength_count;
    static constexpr std::uint32_t leaf = 1U << 31;
    using PerChild = Vec3<Spectrum>;

    /// A box round each child's lights, and the radius of a ball round that.
    PerChild centre, half_size;
    Spectrum radius;
    /// Towards a point at offset w from the centre, the child shines with at most `intensity` times
    /// `focus` (axis·w + depth + spread (|w| + radius)) / |w|, and never more than `intensity`.
    PerChild axis;
    Spectrum depth, spread, focus, intensity;
    /// A node's place, or a light's with the `leaf` bit.
    std::array<std::uint32_t, width> children{};
    std::uint32_t child_count = 0;
    /// Only where a child holds luminaires with narrow beams is `core` read.
    bool has_cores = false;
    BeamCore<Spectrum> core;

    /// Zero only where the child cannot light the receiver.
    Spectrum ratings(const Receiver& receiver) const {
        const auto in_lanes = [](Vec3f v) { return PerChild{v.x, v.y, v.z}; };
        const PerChild offset = in_lanes(receiver.position) - centre;
        const Spectrum distance_squared = max(dot(offset, offset), square(radius) * 0.25F + 1e-30F);
        const Spectrum distance = sqrt(distance_squared);
        const Spectrum shine = (dot(axis, offset) + depth + spread * (distance + radius)) * focus;
        Spectrum facing = distance;
        if (receiver.normal != Vec3f{}) {
            facing = dot(in_lanes(abs(receiver.normal)), half_size) -
                     dot(in_lanes(receiver.normal), offset);
        }
        // The two cosines, each still times the distance.
        const auto bounded = [&](const Spectrum& x) { return min(max(x, 0.0F), distance); };
        Spectrum unshadowed =
            intensity * (bounded(shine) * bounded(facing) / distance_squared) / distance_squared;
        if (has_cores) {
            // Up close, a child's size blurs its beams.
            const Spectrum blur = square(radius) * 0.5F / distance_squared;
            unshadowed *=
                BeamCore<Spectrum>{core.cap + blur, core.share}.gain(dot(axis, offset) / distance);
        }
        // The brightest child may be in shadow, so a share is spread evenly over all that count.
        constexpr float even_share = 0.15F;
        const Spectrum counts = if_positive(unshadowed, 1.0F, 0.0F);
        return unshadowed + counts * (even_share * sum(unshadowed) / std::max(sum(counts), 1.0F));
    }
};

/// Which child of which node something is.
struct TreePlace {
    Id<LightNode> node;
    std::uint32_t child = 0;
};

struct LightTree {
    /// The first is the root.
    Table<LightNode> nodes;
    /// For each node, and for each light. The root, and a light that gives nothing, have none.
    std::span<const TreePlace> node_places, light_places;
    /// A single light needs no nodes.
    std::uint32_t only_light = 0;

    Maybe<Choice> sample(const Receiver& receiver, float u) const {
        if (nodes.empty()) return Choice{only_light, 1, u};
        Choice choice{0, 1, u};
        while ((choice.index & LightNode::leaf) == 0) {
            const LightNode& node = nodes[{choice.index}];
            const Spectrum::Lanes ratings = node.ratings(receiver).lanes();
            Spectrum sums = 0.0F;
            float total = 0;
            for (std::uint32_t i = 0; i < node.child_count; ++i) {
                sums += Spectrum::from(i) * ratings[i];
                total += ratings[i];
            }
            const float target = choice.remainder * total;
            const int child = std::min(
                LightNode::width - static_cast<int>(sum(if_positive(sums - target, 1.0F, 0.0F))),
                LightNode::width - 1);
            const float rating = ratings[child];
            if (!(rating > 0 && total < infinity)) return std::nullopt;
            choice = {node.children[child], choice.probability * (rating / total),
                      std::clamp(1 - (sums[child] - target) / rating, 0.0F, just_below_one)};
        }
        choice.index &= ~LightNode::leaf;
        return choice;
    }

    float probability(const Receiver& receiver, std::uint32_t light) const {
        if (nodes.empty()) return light == only_light ? 1 : 0;
        if (!light_places[light].node) return 0;
        float result = 1;
        for (TreePlace place = light_places[light]; place.node;
             place = node_places[place.node.index]) {
            const Spectrum ratings = nodes[place.node].ratings(receiver);
            const float rating = ratings[static_cast<int>(place.child)];
            if (!(rating > 0)) return 0;
            result *= rating / sum(ratings);
        }
        return result;
    }
};

}  // namespace balmer
