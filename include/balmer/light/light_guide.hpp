#pragma once

#include <optional>

#include "balmer/math/frame.hpp"
#include "balmer/math/id.hpp"
#include "balmer/sampling/distribution.hpp"

namespace balmer {

// Where light paths are worth sending. Rays leave the lights through outlets, each a square map. A
// local outlet is a run of local lights, and maps the direction. A far outlet is a far light within
// one patch of the sky, and maps where the ray crosses a plane square to it.

/// The octahedral map, onto [-1, 1]².
inline Vec2f place_of_direction(Vec3f w) {
    const Vec3f p = w / (std::abs(w.x) + std::abs(w.y) + std::abs(w.z));
    const float fold = std::max(-p.z, 0.0F);
    return {p.x + std::copysign(fold, p.x), p.y + std::copysign(fold, p.y)};
}

inline Vec3f direction_of_place(Vec2f p) {
    const float z = 1 - std::abs(p.x) - std::abs(p.y);
    const float fold = std::max(-z, 0.0F);
    return normalize(Vec3f{p.x - std::copysign(fold, p.x), p.y - std::copysign(fold, p.y), z});
}

/// Per area of the octahedral map.
inline float solid_angle_at(Vec3f w) {
    const float norm = std::abs(w.x) + std::abs(w.y) + std::abs(w.z);
    return norm * norm * norm;
}

/// How the outlets are numbered: the local ones, then each far light's patches.
struct OutletLayout {
    static constexpr std::uint32_t most_local = 32, most_far_lights = 4, patches_across = 8;
    static constexpr std::uint32_t patch_count = patches_across * patches_across;
    /// Each local outlet has two to this power of the lights.
    std::uint32_t run_bits = 0;
    std::uint32_t local_count = 0, far_light_count = 0;

    static OutletLayout of(std::size_t local_lights, std::size_t far_lights) {
        OutletLayout layout{.far_light_count =
                                std::min(static_cast<std::uint32_t>(far_lights), most_far_lights)};
        while (std::size_t{most_local} << layout.run_bits < local_lights) ++layout.run_bits;
        layout.local_count = (local_lights + (1U << layout.run_bits) - 1) >> layout.run_bits;
        return layout;
    }

    std::uint32_t size() const { return local_count + far_light_count * patch_count; }

    std::uint32_t of_far(std::uint32_t light, Vec3f direction) const {
        const Vec2i patch =
            cast<int>((place_of_direction(direction) + Vec2f{1, 1}) * (0.4999F * patches_across));
        return local_count + light * patch_count + patch.y * patches_across + patch.x;
    }
};

struct GuideSquare {
    Vec2f corner;
    float side = 0;
};

/// Of a quadtree over an outlet's map.
struct GuideNode {
    /// The first of four, row by row. Zero for a leaf.
    std::uint32_t children = 0;
    /// Light paths per area of the map, for each one that is started.
    float density = 0;
};

struct Outlet {
    GuideSquare map;
    /// The leaves that get any paths, and the choice among them.
    std::span<const GuideSquare> leaves;
    Distribution choice;
    /// Its paths over those of its light's busiest outlet. A far light draws a direction in its own
    /// way, and goes on with this chance.
    float acceptance = 0;
};

struct LightGuide {
    OutletLayout layout;
    std::span<const Outlet> outlets;
    /// The outlets' roots come first.
    std::span<const GuideNode> nodes;
    /// Over the local outlets and then the far lights.
    Distribution sources;
    /// How many to start for each camera path.
    float paths_per_pixel = 0;
    /// What one counts for beside a camera path of the same density. A pixel has a fixed number of
    /// camera paths, evenly spread, whereas splats fall at random.
    float worth = 1;

    float density(std::uint32_t outlet_index, Vec2f place) const {
        const Outlet& outlet = outlets[outlet_index];
        const Vec2f unit = (place - outlet.map.corner) * (1 / outlet.map.side);
        if (!(unit.x >= 0 && unit.y >= 0 && unit.x < 1 && unit.y < 1)) return 0;
        const Vec2i bits = cast<int>(unit * 0x1p24F);
        const GuideNode* node = &nodes[outlet_index];
        for (int level = 23; node->children != 0; --level)
            node = &nodes[node->children + (bits.x >> level & 1) + 2 * (bits.y >> level & 1)];
        return node->density;
    }

    struct Point {
        Vec2f place;
        float density = 0;
    };

    /// For an outlet that has been chosen and has accepted the path.
    Point sample(std::uint32_t index, float source_probability, float u_leaf, Vec2f u) const {
        const Outlet& outlet = outlets[index];
        const Choice chosen = outlet.choice.sample(u_leaf);
        const GuideSquare& leaf = outlet.leaves[chosen.index];
        return {leaf.corner + u * leaf.side,
                source_probability * outlet.acceptance * chosen.probability / square(leaf.side)};
    }
};

}  // namespace balmer
